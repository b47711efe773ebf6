import { type Box, type Size, sizeOf } from '../../model/geometry.ts';
import type { Raster } from '../pixels.ts';

/**
 * Resamples a box of an RGB raster to `size`, at the top left of a tensor of size `padded`.
 * PP-OCR takes planes of blue, green and red, each from -1 to 1.
 */
export function toModelInput(image: Raster, box: Box, size: Size, padded: Size): Float32Array {
  const plane = padded.width * padded.height;
  const tensor = new Float32Array(3 * plane);
  const { data } = image;
  const source = sizeOf(box);
  const columns = samplePoints(box[0], source.width, size.width, 3);
  const rows = samplePoints(box[1], source.height, size.height, image.width * 3);

  for (const [y, row] of rows.entries()) {
    for (let x = 0; x < size.width; x++) {
      const column = columns[x] ?? row;
      for (let channel = 0; channel < 3; channel++) {
        const left = column.before + channel;
        const right = column.after + channel;
        const above = mix(data[row.before + left], data[row.before + right], column.weight);
        const below = mix(data[row.after + left], data[row.after + right], column.weight);
        const value = mix(above, below, row.weight);
        tensor[(2 - channel) * plane + y * padded.width + x] = value / 127.5 - 1;
      }
    }
  }
  return tensor;
}

interface SamplePoint {
  /** The offsets of the two source pixels that it lies between. */
  before: number;
  after: number;
  weight: number;
}

function samplePoints(start: number, length: number, count: number, step: number): SamplePoint[] {
  return Array.from({ length: count }, (_, index) => {
    const position = Math.min(Math.max(((index + 0.5) * length) / count - 0.5, 0), length - 1);
    const whole = Math.floor(position);
    const next = Math.min(whole + 1, length - 1);
    return {
      before: (start + whole) * step,
      after: (start + next) * step,
      weight: position - whole,
    };
  });
}

function mix(from = 0, to = 0, weight: number): number {
  return from + (to - from) * weight;
}
