import { type Box, formatBox, formatSize, type Size, sizeOf } from '../../model/geometry.ts';
import { blind, missed, type Sighting, sighted } from '../../model/sighting.ts';
import type { LeafOf } from '../../model/task/recognition.ts';
import { pictureScale } from '../frame.ts';
import { artFactors } from '../layout.ts';
import type { Search } from '../search.ts';
import type { TemplateImage } from './template-image.ts';
import type { TemplateAnswer } from './template-search.ts';

const SMALLEST_SIDE = 2;

interface Instance {
  bbox: Box;
  score: number;
  text: string;
}

export async function sightTemplate(leaf: LeafOf<'template'>, search: Search): Promise<Sighting> {
  const found = await findTemplate(leaf, search);
  return Array.isArray(found) ? sighted('template', found, search.choice(leaf)) : found;
}

/** Every instance, best first, or else the miss that explains why there is none. */
export async function findTemplate(
  leaf: LeafOf<'template'>,
  search: Search,
): Promise<Instance[] | Sighting> {
  const { region } = search;
  const image = await search.assets.template(leaf.template);
  const subject = `template "${leaf.template}"`;

  const answers: TemplateAnswer[] = [];
  for (const factor of artFactors(search.scale)) {
    const answer = await searchAt(factor, leaf, image, search);
    if (answer) answers.push(answer);
    if (answer?.best && answer.best.score >= leaf.threshold) break;
  }
  const [answer] = answers.sort((a, b) => (b.best?.score ?? 0) - (a.best?.score ?? 0));
  if (!answer) {
    const area = formatBox(region.box);
    return blind(`${subject} (${formatSize(image.picture)}) does not fit in the area ${area}`);
  }

  const { matches, best } = answer;
  const instances = matches.map(({ bbox, score }) => ({
    bbox: region.toDevice(bbox),
    score,
    text: image.name,
  }));
  if (instances.length > 0) return instances;
  if (!best) return missed(`${subject} not found: nothing on the screen resembles it`);

  const bbox = region.toDevice(best.bbox);
  const score = best.score.toFixed(2);
  const reason = best.discoloured
    ? `${subject} is at ${formatBox(bbox)} (${score}), but ${best.discoloured}`
    : `${subject} not found: the best place scores ${score}, needs ${leaf.threshold}`;
  return missed(reason, { score: best.score, bbox }, best.discoloured && { dimmed: true });
}

/** Undefined where the template fits at none of its scales. */
async function searchAt(
  factor: number,
  { scales, threshold, grayscale, match_color: matchColor }: LeafOf<'template'>,
  { key, picture: template }: TemplateImage,
  { frame, region: { box, cutout }, cache, workers, signal }: Search,
): Promise<TemplateAnswer | undefined> {
  // The template is brought to the video's size: enlarging the video would only blur it.
  const video = pictureScale(frame);
  const scaled = (scale: number): Size => ({
    width: Math.max(SMALLEST_SIDE, Math.round(template.width * video.x * factor * scale)),
    height: Math.max(SMALLEST_SIDE, Math.round(template.height * video.y * factor * scale)),
  });
  const room = sizeOf(cutout.window);
  // Scaling rounds a template and its ROI apart, so one that fitted exactly may be a pixel over.
  const isScaled = factor * video.x * video.y !== 1;
  const snug = (side: number, most: number): number =>
    isScaled && side === most + 1 ? most : side;
  const sizes = scales
    .map(scaled)
    .map(({ width, height }) => ({
      width: snug(width, room.width),
      height: snug(height, room.height),
    }))
    .filter(({ width, height }) => width <= room.width && height <= room.height);
  if (sizes.length === 0) return undefined;

  const terms = { sizes, threshold, grayscale, matchColor };
  return cache.answer(['template', key, box, terms], cutout, () =>
    workers.pixels.run('search', { cutout, template, ...terms }, signal),
  );
}
