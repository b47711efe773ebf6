import { choosesAmongInstances } from '../../model/instances.ts';
import type { Sighting } from '../../model/sighting.ts';
import type { LeafOf } from '../../model/task/recognition.ts';
import { sightText } from '../../model/text-sighting.ts';
import { withinPatternLimit } from '../pattern-limit.ts';
import type { Search, TextRequest } from '../search.ts';
import { legibleLines, nextToRead, type Page, type TextLine } from './page.ts';

export async function sightOcr(leaf: LeafOf<'ocr'>, search: Search): Promise<Sighting> {
  const needsAll = leaf.match === 'regex' || choosesAmongInstances(leaf);
  const lines = await readLines(search, leaf, needsAll ? undefined : leaf.expected);
  const labels = lines.map(({ text, bbox }) => ({ text, bbox }));
  return withinPatternLimit(leaf, () => sightText('ocr', search.choice(leaf), labels));
}

/** A region's lines, in device pixels: all of them, or enough to tell whether `wanted` is there. */
export async function readLines(
  { region, workers, assets, cache, signal }: Search,
  reader: TextRequest = {},
  wanted?: string,
): Promise<TextLine[]> {
  const { cutout } = region;
  const language = assets.ocrLanguage(reader);
  const read = (begun?: Page): Promise<Page> =>
    workers.models.run('read', { cutout, language, wanted, begun }, signal);

  // Keyed by the area alone, so that every text question about it shares one page.
  const page = await cache.answer(['ocr', language, region.box], cutout, read);
  if (nextToRead(page, wanted)) page.splice(0, Infinity, ...(await read(page)));
  return legibleLines(page).map((line) => ({ ...line, bbox: region.toDevice(line.bbox) }));
}
