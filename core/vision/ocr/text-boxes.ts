import { type Box, grow, type Size, sizeOf } from '../../model/geometry.ts';

const TEXT_PROBABILITY = 0.3;
const MIN_BOX_PROBABILITY = 0.5;
const MIN_SIDE = 3;
/** The detector marks only the core of a line. This is how far its training shrank the lines. */
const UNCLIP_RATIO = 1.6;

/** The boxes of the lines in a DB detector's map of probabilities, in the map's pixels. */
export function findTextBoxes(probabilities: Float32Array, size: Size): Box[] {
  const visited = new Uint8Array(probabilities.length);
  const boxes: Box[] = [];
  for (let at = 0; at < probabilities.length; at++) {
    if (visited[at] || (probabilities[at] ?? 0) <= TEXT_PROBABILITY) continue;
    const { box, meanProbability } = floodFill(probabilities, size, visited, at);
    const { width, height } = sizeOf(box);
    if (Math.min(width, height) < MIN_SIDE || meanProbability < MIN_BOX_PROBABILITY) continue;
    boxes.push(grow(box, (width * height * UNCLIP_RATIO) / (2 * (width + height))));
  }
  return boxes;
}

function floodFill(
  probabilities: Float32Array,
  { width, height }: Size,
  visited: Uint8Array,
  start: number,
): { box: Box; meanProbability: number } {
  const box: Box = [width, height, 0, 0];
  const waiting: number[] = [];
  const visit = (at: number): void => {
    if (visited[at] || (probabilities[at] ?? 0) <= TEXT_PROBABILITY) return;
    visited[at] = 1;
    waiting.push(at);
  };

  let sum = 0;
  let count = 0;
  visit(start);
  for (let at = waiting.pop(); at !== undefined; at = waiting.pop()) {
    const x = at % width;
    const y = (at - x) / width;
    sum += probabilities[at] ?? 0;
    count++;
    box[0] = Math.min(box[0], x);
    box[1] = Math.min(box[1], y);
    box[2] = Math.max(box[2], x + 1);
    box[3] = Math.max(box[3], y + 1);
    if (x > 0) visit(at - 1);
    if (x < width - 1) visit(at + 1);
    if (y > 0) visit(at - width);
    if (y < height - 1) visit(at + width);
  }
  return { box, meanProbability: sum / count };
}

/** Top to bottom, and left to right among boxes that share a row. */
export function inReadingOrder(boxes: Box[]): Box[] {
  const rows: Box[][] = [];
  for (const box of boxes.toSorted((a, b) => a[1] - b[1])) {
    const row = rows.at(-1);
    const first = row?.[0];
    const sharesRow = first && box[1] - first[1] < Math.min(heightOf(box), heightOf(first)) / 2;
    if (sharesRow) row.push(box);
    else rows.push([box]);
  }
  return rows.flatMap((row) => row.sort((a, b) => a[0] - b[0]));
}

function heightOf(box: Box): number {
  return box[3] - box[1];
}
