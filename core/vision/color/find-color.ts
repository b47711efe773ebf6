import type { Box } from '../../model/geometry.ts';
import { withScratch } from '../kernels/kernels.ts';
import { pixelsOf, surfaceOf } from '../kernels/surface.ts';
import { findPatches, type Patch } from '../patches.ts';
import type { Cutout } from '../picture.ts';

export type Rgb = [red: number, green: number, blue: number];

export interface ColorQuery {
  cutout: Cutout;
  rgb: Rgb;
  tolerance: number;
}

export interface ColorAnswer {
  /** Largest first. Boxes are relative to the cutout's window. */
  patches: Patch[];
  /** The pixel that comes nearest, and by how much its worst channel is off. */
  nearest: { rgb: Rgb; box: Box; off: number };
}

const MOST_PATCHES = 200;

/** The patches in which every channel is within the tolerance. */
export function findColor({ cutout, rgb: [red, green, blue], tolerance }: ColorQuery): ColorAnswer {
  return withScratch(() => {
    const image = surfaceOf(cutout);
    const { width, height, stride } = image;
    const pixels = pixelsOf(image);
    const matches = new Uint8Array(width * height);
    let nearest = { x: 0, y: 0, off: Infinity };
    for (let y = 0; y < height; y++) {
      for (let x = 0, at = y * stride; x < width; x++, at += 4) {
        const off = Math.max(
          Math.abs((pixels[at] ?? 0) - red),
          Math.abs((pixels[at + 1] ?? 0) - green),
          Math.abs((pixels[at + 2] ?? 0) - blue),
        );
        if (off <= tolerance) matches[y * width + x] = 1;
        if (off < nearest.off) nearest = { x, y, off };
      }
    }

    const { x, y, off } = nearest;
    const [r = 0, g = 0, b = 0] = pixels.subarray(y * stride + x * 4);
    const patches = findPatches(matches, image, 0).sort((p, q) => q.pixels - p.pixels);
    return {
      patches: patches.slice(0, MOST_PATCHES),
      nearest: { rgb: [r, g, b], box: [x, y, x + 1, y + 1], off },
    };
  });
}
