import { type Box, clamp, type Size, sizeOf } from '../../model/geometry.ts';
import { allocate, copyTapsIn, floatsAt, kernels } from './kernels.ts';
import type { Surface } from './surface.ts';

/** How a network wants its pixels: three planes of `level * gain + bias`. */
export interface InputFormat {
  order: 'rgb' | 'bgr';
  gain: number;
  bias: number;
  /** The value around the picture. */
  padding: number;
}

/** Resizes a surface, bilinearly, into `place` within a tensor. Returns a view of the tensor. */
export function toModelInput(
  source: Surface,
  place: Box,
  tensor: Size,
  { order, gain, bias, padding }: InputFormat,
): Float32Array {
  const { width, height } = sizeOf(place);
  const columns = copyTapsIn(
    samplePoints(source.width, width).map(([x, weight]) => [x * 4, weight]),
  );
  const planeBytes = tensor.width * tensor.height * 4;
  const address = allocate(3 * planeBytes);
  const values = floatsAt(address, 3 * tensor.width * tensor.height).fill(padding);

  const [red, blue] = order === 'rgb' ? [0, 2 * planeBytes] : [2 * planeBytes, 0];
  for (const [index, [y, weight]] of samplePoints(source.height, height).entries()) {
    const upper = source.address + y * source.stride;
    const lower = weight > 0 ? upper + source.stride : upper;
    const row = address + ((place[1] + index) * tensor.width + place[0]) * 4;
    const planes = [row + red, row + planeBytes, row + blue];
    kernels.resample(upper, lower, weight, columns, width, gain, bias, ...planes);
  }
  return values;
}

/** For each of `count` results: the source pixel before it, and the weight of the one after. */
function samplePoints(length: number, count: number): [index: number, weight: number][] {
  return Array.from({ length: count }, (_, index) => {
    const position = clamp(((index + 0.5) * length) / count - 0.5, 0, length - 1);
    return [Math.floor(position), position % 1];
  });
}
