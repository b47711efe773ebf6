import { withScratch } from '../kernels/kernels.ts';
import { halved, surfaceOf, toRgba } from '../kernels/surface.ts';
import type { Cutout } from '../picture.ts';
import { resize } from '../template/resize.ts';
import { SKETCH_SIDE, type Sketch } from './taught.ts';

export function sketchOf(cutout: Cutout): Sketch {
  return withScratch(() => {
    let image = surfaceOf(cutout);
    while (Math.min(image.width, image.height) >= 4 * SKETCH_SIDE) image = halved(image);
    return resize(toRgba(image), { width: SKETCH_SIDE, height: SKETCH_SIDE }).data;
  });
}
