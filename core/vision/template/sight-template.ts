import { formatBox, formatSize, type Scale, type Size, sizeOf } from '../../model/geometry.ts';
import { missed, type Sighting, sighted } from '../../model/sighting.ts';
import type { LeafOf } from '../../model/task/recognition.ts';
import type { Region } from '../frame.ts';
import type { TemplateImage } from './template-image.ts';
import type { TemplateAnswer, TemplateQuery } from './template-search.ts';

export interface TemplateLook {
  spec: LeafOf<'template'>;
  image: TemplateImage;
  region: Region;
  /** From the template's pixels to the picture's. */
  scale: Scale;
}

const SMALLEST_SIDE = 2;

/** Turns a recognition into a search, and the search's answer into a hit or an explained miss. */
export async function sightTemplate(
  { spec, image, region, scale }: TemplateLook,
  search: (query: TemplateQuery) => Promise<TemplateAnswer>,
): Promise<Sighting> {
  const subject = `template "${spec.template}"`;
  const room = sizeOf(region.cutout.window);
  const sizes = spec.scales
    .map((factor) => scaledSize(image.picture, scale, factor))
    .filter(({ width, height }) => width <= room.width && height <= room.height);
  if (sizes.length === 0) {
    const area = formatBox(region.box);
    return missed(`${subject} (${formatSize(image.picture)}) does not fit in the area ${area}`);
  }

  const { matches, best } = await search({
    cutout: region.cutout,
    template: image.picture,
    sizes,
    threshold: spec.threshold,
    grayscale: spec.grayscale,
    matchColor: spec.match_color,
  });
  const [first, ...others] = matches.map(({ bbox, score }) => ({
    bbox: region.toDevice(bbox),
    score,
    text: image.name,
  }));
  if (first) return sighted('template', first, others);
  if (!best) return missed(`${subject} not found: nothing on the screen resembles it`);

  const bbox = region.toDevice(best.bbox);
  const score = best.score.toFixed(2);
  const reason = best.discoloured
    ? `${subject} is at ${formatBox(bbox)} (${score}), but ${best.discoloured}`
    : `${subject} not found: the best place scores ${score}, needs ${spec.threshold}`;
  return missed(reason, { score: best.score, bbox });
}

function scaledSize({ width, height }: Size, scale: Scale, factor: number): Size {
  return {
    width: Math.max(SMALLEST_SIDE, Math.round(width * scale.x * factor)),
    height: Math.max(SMALLEST_SIDE, Math.round(height * scale.y * factor)),
  };
}
