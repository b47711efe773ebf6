import { allocate, copyTapsIn, floatsAt, intsAt, kernels } from '../kernels/kernels.ts';
import { pixelsOf, type Surface } from '../kernels/surface.ts';
import { OPAQUE, type Pattern, scoreAt } from './pattern.ts';

/** A position of a pattern's top left corner. */
export interface Peak {
  x: number;
  y: number;
  score: number;
}

type Taps = [offset: number, weight: number][];

/** A climb that goes further has left its place for another's. */
const LONGEST_CLIMB = 8;

/** Scores every position. Returns at most `most` of those that top their neighbours, best first. */
export function findPeaks(image: Surface, pattern: Pattern, floor: number, most: number): Peak[] {
  // The map has the image's width, and the columns where the pattern does not fit are its border.
  const { width } = image;
  const rows = image.height - pattern.height + 1;
  const map = allocate((rows + 3) * width * 4) + (width + 1) * 4;
  scoreEverywhere(image, pattern, map, rows * width * 4);
  const found = allocate(rows * width * 4);

  const bordered = floatsAt(map - (width + 1) * 4, (rows + 3) * width).fill(-1, 0, width + 1);
  const scores = bordered.subarray(width + 1).fill(-1, rows * width);
  for (let y = 1; y <= rows; y++) scores.fill(-1, y * width - pattern.width + 1, y * width);

  const count = kernels.findPeaks(map, width * 4, rows * width * 4, floor, found);
  const indexes = intsAt(found, count);
  const ranked = Float32Array.from(indexes, (index) => scores[index] ?? 0).sort();
  const least = ranked[count - most] ?? floor;
  return Array.from(indexes.filter((index) => (scores[index] ?? 0) >= least))
    .slice(0, most * 2)
    .map((index) => ({ x: index % width, y: Math.floor(index / width), score: scores[index] ?? 0 }))
    .sort(bestFirst)
    .slice(0, most);
}

/** From a position to the best within `reach` of it, and on until no neighbour is better. */
export function climb(
  image: Surface,
  pattern: Pattern,
  from: Omit<Peak, 'score'>,
  reach: number,
): Peak {
  const [lastX, lastY] = [image.width - pattern.width, image.height - pattern.height];
  let [x, y, score] = [Math.min(from.x, lastX), Math.min(from.y, lastY), -Infinity];
  let tried = { x: Infinity, y: Infinity, reach };
  for (let step = 0; step < LONGEST_CLIMB && (x !== tried.x || y !== tried.y); step++) {
    const around = { x, y, reach: step === 0 ? reach : 1 };
    const [left, right] = [Math.max(0, x - around.reach), Math.min(lastX, x + around.reach)];
    const [top, bottom] = [Math.max(0, y - around.reach), Math.min(lastY, y + around.reach)];
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        if (Math.max(Math.abs(column - tried.x), Math.abs(row - tried.y)) <= tried.reach) continue;
        const here = scoreAt(image, pattern, column, row);
        if (here > score) [x, y, score] = [column, row, here];
      }
    }
    tried = around;
  }
  return { x, y, score };
}

export function bestFirst(a: { score: number }, b: { score: number }): number {
  return b.score - a.score;
}

function scoreEverywhere(image: Surface, pattern: Pattern, map: number, bytes: number): void {
  const { address, stride, width, height } = image;
  const rowBytes = width * 4;
  // The last rows' windows reach a pattern's width past their plane.
  const planeBytes = (height + 1) * rowBytes + 256;
  const planes = allocate(4 * planeBytes);
  kernels.toPlanes(address, stride, width, height, planes, planeBytes);
  const filter = (from: number, taps: Taps, to: number, length: number): void =>
    void kernels.correlate(from, copyTapsIn(taps), taps.length, to, length);

  const { weights, window } = tapsOf(pattern, rowBytes, planeBytes);
  filter(planes, weights, map, bytes);

  const sums = allocate(4 * planeBytes);
  const across: Taps = Array.from({ length: pattern.width }, (_, x) => [x * 4, 1]);
  const down: Taps = Array.from({ length: pattern.height }, (_, y) => [y * rowBytes, 1]);
  for (let offset = 0; offset < 4 * planeBytes; offset += planeBytes) {
    if (window.length < pattern.width * pattern.height) {
      filter(planes + offset, window, sums + offset, bytes);
    } else {
      // A whole rectangle is summed in two passes, the second in place.
      filter(planes + offset, across, sums + offset, height * rowBytes);
      filter(sums + offset, down, sums + offset, bytes);
    }
  }
  kernels.normalize(map, sums, planeBytes, pattern.opaque, bytes);
}

function tapsOf(
  { surface, means, norm }: Pattern,
  rowBytes: number,
  planeBytes: number,
): { weights: Taps; window: Taps } {
  const pixels = pixelsOf(surface);
  const weights: Taps = [];
  const window: Taps = [];
  for (let y = 0; y < surface.height; y++) {
    for (let x = 0, at = y * surface.stride; x < surface.width; x++, at += 4) {
      if (pixels[at + 3] !== OPAQUE) continue;
      const offset = y * rowBytes + x * 4;
      window.push([offset, 1]);
      for (const [channel, mean] of means.entries()) {
        weights.push([offset + channel * planeBytes, ((pixels[at + channel] ?? 0) - mean) / norm]);
      }
    }
  }
  return { weights, window };
}
