import { contains, intersect, type Point, uniformFactor } from '../../model/geometry.ts';
import { futile, missed, roundScore, type Sighting } from '../../model/sighting.ts';
import type { LeafOf } from '../../model/task/recognition.ts';
import { pictureScale } from '../frame.ts';
import type { Search } from '../search.ts';

export const NO_KEYPOINTS =
  'has too few corners for "feature". Capture a larger or more detailed part, or use "template"';

export async function sightFeature(leaf: LeafOf<'feature'>, search: Search): Promise<Sighting> {
  const { frame, region, scale, assets, cache, workers, signal } = search;
  const { name, key, picture: template } = await assets.template(leaf.template);
  const factor = uniformFactor(scale) * uniformFactor(pictureScale(frame));
  const side = (length: number): number => Math.max(1, Math.round(length * factor));
  const size = { width: side(template.width), height: side(template.height) };

  const { cutout } = region;
  const terms = { size, ratio: leaf.ratio, minMatches: leaf.min_matches };
  const { keypoints, inliers, place, flaw } = await cache.answer(
    ['feature', key, region.box, terms],
    cutout,
    () => workers.pixels.run('features', { cutout, template, ...terms }, signal),
  );

  const subject = `template "${leaf.template}"`;
  if (!place && !flaw) return futile(`${subject} ${NO_KEYPOINTS}`);
  const score = roundScore(inliers / keypoints);
  if (!place) return missed(`${subject} not found: ${flaw}`, { score });

  const bbox = intersect(region.toDevice(place.bbox), region.box);
  const [x, y] = region.toDevice([...place.center, ...place.center]);
  const center: Point = [x, y];
  const fault =
    flaw ?? (contains(region.box, center) ? undefined : 'its centre is outside the area');
  if (fault) return missed(`${subject} not found: ${fault}`, { score, bbox });
  return {
    hit: { channel: 'feature', center, text: name, score, bbox, matches: inliers },
    all: [center],
  };
}
