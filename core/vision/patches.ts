import type { Box, Size } from '../model/geometry.ts';

/** Pixels that touch along an edge. */
export interface Patch {
  box: Box;
  pixels: number;
  /** The mean of their values. */
  mean: number;
}

/** The patches of a map in which every value is above `floor`. */
export function findPatches(values: ArrayLike<number>, size: Size, floor: number): Patch[] {
  const { width, height } = size;
  const visited = new Uint8Array(values.length);
  const waiting: number[] = [];
  const visit = (at: number): void => {
    if ((values[at] ?? 0) <= floor || visited[at]) return;
    visited[at] = 1;
    waiting.push(at);
  };

  const patches: Patch[] = [];
  for (let start = 0; start < values.length; start++) {
    if ((values[start] ?? 0) <= floor || visited[start]) continue;
    const box: Box = [width, height, 0, 0];
    let sum = 0;
    let pixels = 0;
    visit(start);
    for (let at = waiting.pop(); at !== undefined; at = waiting.pop()) {
      const x = at % width;
      const y = (at - x) / width;
      sum += values[at] ?? 0;
      pixels++;
      box[0] = Math.min(box[0], x);
      box[1] = Math.min(box[1], y);
      box[2] = Math.max(box[2], x + 1);
      box[3] = Math.max(box[3], y + 1);
      if (x > 0) visit(at - 1);
      if (x < width - 1) visit(at + 1);
      if (y > 0) visit(at - width);
      if (y < height - 1) visit(at + width);
    }
    patches.push({ box, pixels, mean: sum / pixels });
  }
  return patches;
}
