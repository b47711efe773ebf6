import { uniformFactor } from '../../model/geometry.ts';
import { missed, type Sighting, sighted } from '../../model/sighting.ts';
import { hexOf, type LeafOf } from '../../model/task/recognition.ts';
import { pictureScale } from '../frame.ts';
import type { Search } from '../search.ts';

/** A patch's score is its size beside `min_pixels`, so every hit scores 1. The largest is best. */
export async function sightColor(leaf: LeafOf<'color'>, search: Search): Promise<Sighting> {
  const { frame, region, scale, cache, workers, signal } = search;
  const { rgb, tolerance, min_pixels } = leaf;
  const { cutout } = region;
  const { patches, nearest } = await cache.answer(
    ['color', rgb, tolerance, region.box],
    cutout,
    () => workers.pixels.run('color', { cutout, rgb, tolerance }, signal),
  );

  const text = hexOf(rgb);
  const video = pictureScale(frame);
  const perTaskPixel = uniformFactor(scale) ** 2 * video.x * video.y;
  const sized = patches.map(({ box, pixels }) => ({
    text,
    bbox: region.toDevice(box),
    score: Math.min(1, pixels / perTaskPixel / min_pixels),
  }));
  const instances = sized.filter(({ score }) => score === 1);
  if (instances.length > 0) return sighted('color', instances, search.choice(leaf));

  const [largest] = sized;
  if (largest) {
    const pixels = Math.floor(largest.score * min_pixels + 1e-6);
    const reason = `its largest patch has ${pixels} pixels, needs ${min_pixels}`;
    return missed(`colour ${text} not found: ${reason}`, largest);
  }
  const reason = `the nearest, ${hexOf(nearest.rgb)}, is off by ${nearest.off}, over ${tolerance}`;
  return missed(`colour ${text} not found: ${reason}`, {
    score: 0,
    bbox: region.toDevice(nearest.box),
  });
}
