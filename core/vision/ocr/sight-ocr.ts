import { choosesAmongInstances } from '../../model/instances.ts';
import { blind, type Sighting } from '../../model/sighting.ts';
import type { LeafOf } from '../../model/task/recognition.ts';
import { sightText } from '../../model/text-sighting.ts';
import { withinPatternLimit } from '../pattern-limit.ts';
import type { Search, TextRequest } from '../search.ts';
import { equalLine, legibleLines, nextToRead, type Page, type TextLine } from './page.ts';

/** How many lines are read between two questions of whether the frame still matters. */
const LINES_AT_A_TIME = 4;

export async function sightOcr(leaf: LeafOf<'ocr'>, search: Search): Promise<Sighting> {
  const needsAll = leaf.match === 'regex' || choosesAmongInstances(leaf);
  const lines = await readLines(search, leaf, needsAll ? undefined : leaf.expected);
  if (!lines) return blind('the screen changed before all its text was read');
  const labels = lines.map(({ text, bbox }) => ({ text, bbox }));
  return withinPatternLimit(leaf, () => sightText('ocr', search.choice(leaf), labels));
}

/**
 * A region's lines, in device pixels: all of them, or enough to tell whether `wanted` is there.
 * Undefined where the likely lines were not it, and a newer frame is worth more than the rest.
 */
export async function readLines(
  { region, workers, assets, cache, isSuperseded, signal }: Search,
  reader: TextRequest = {},
  wanted?: string,
): Promise<TextLine[] | undefined> {
  const { cutout } = region;
  const language = assets.ocrLanguage(reader);
  const most = isSuperseded && wanted !== undefined ? LINES_AT_A_TIME : undefined;
  const read = (begun?: Page): Promise<Page> =>
    workers.models.run('read', { cutout, language, wanted, begun, most }, signal);

  // Keyed by the area alone, so that every text question about it shares one page.
  const page = await cache.answer(['ocr', language, region.box], cutout, read);
  while (nextToRead(page, wanted)) {
    page.splice(0, Infinity, ...(await read(page)));
    const isInVain = wanted !== undefined && nextToRead(page, wanted) && !equalLine(page, wanted);
    if (isInVain && isSuperseded?.()) return undefined;
  }
  return legibleLines(page).map((line) => ({ ...line, bbox: region.toDevice(line.bbox) }));
}
