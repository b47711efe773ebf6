import type { Size } from '../../model/geometry.ts';
import { allocate, bytesAt, copyIn, kernels } from '../kernels/kernels.ts';
import { pixelsOf, type Surface } from '../kernels/surface.ts';

/** A template at one size, laid out for scoring. */
export interface Pattern extends Size {
  surface: Surface;
  /** How many of its pixels count. */
  opaque: number;
  means: [red: number, green: number, blue: number];
  /** The root of its summed squares, once the means are taken away. */
  norm: number;
  packed: number;
  stats: number;
}

/** A shrunken pixel counts only where all of it did. */
export const OPAQUE = 255;

const GROUP_PIXELS = 4;
const RGB_ONLY = 0x00ffffff;

/** @param surface Its alpha must be 0 or 255 at full size. */
export function patternOf(surface: Surface): Pattern {
  const { width, height, stride } = surface;
  const groups = Math.ceil(width / GROUP_PIXELS);
  const packed = allocate(groups * height * 32);
  const { buffer, byteOffset } = bytesAt(packed, groups * height * 32).fill(0);
  const words = new Uint32Array(buffer, byteOffset, groups * height * 8);
  const pixels = pixelsOf(surface);

  let [opaque, reds, greens, blues, squares] = [0, 0, 0, 0, 0];
  for (let y = 0; y < height; y++) {
    for (let x = 0, at = y * stride; x < width; x++, at += 4) {
      if (pixels[at + 3] !== OPAQUE) continue;
      const red = pixels[at] ?? 0;
      const green = pixels[at + 1] ?? 0;
      const blue = pixels[at + 2] ?? 0;
      const word = (y * groups + (x >> 2)) * 8 + (x & 3);
      words[word] = red | (green << 8) | (blue << 16);
      words[word + GROUP_PIXELS] = RGB_ONLY;
      opaque++;
      reds += red;
      greens += green;
      blues += blue;
      squares += red * red + green * green + blue * blue;
    }
  }

  const means: Pattern['means'] = [reds / opaque, greens / opaque, blues / opaque];
  const norm = Math.sqrt(Math.max(0, squares - (reds ** 2 + greens ** 2 + blues ** 2) / opaque));
  const stats = copyIn(Float64Array.of(...means, opaque, norm));
  return { width, height, surface, opaque, means, norm, packed, stats };
}

/** The exact score with the pattern's top left corner at (x, y). */
export function scoreAt(image: Surface, pattern: Pattern, x: number, y: number): number {
  const { packed, width, height, stats } = pattern;
  const corner = image.address + y * image.stride + x * 4;
  return kernels.compareAt(corner, image.stride, packed, width * 4, height, stats);
}
