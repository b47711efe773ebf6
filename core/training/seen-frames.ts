import { boxOf } from '../model/geometry.ts';
import type { Picture } from '../vision/picture.ts';
import { readRgb } from '../vision/pixels.ts';

const CELLS_ACROSS = 48;
const CHANGED_LEVELS = 16;
/** Of some 4,000 cells: a ticking clock changes fewer, and a small object that moves more. */
const MOST_CHANGED_CELLS = 8;

/** Tells whether a picture shows anything that no earlier one did. */
export class SeenFrames {
  readonly #bySize = new Map<string, Uint8ClampedArray[]>();

  /** Remembers the picture if it is new. */
  isNew(picture: Picture): boolean {
    const factor = Math.ceil(Math.min(picture.width, picture.height) / CELLS_ACROSS);
    const { width, height, data } = readRgb(picture, boxOf(picture), factor);
    const size = `${width}x${height}`;
    const seen = this.#bySize.get(size) ?? [];
    if (seen.findLast((earlier) => isAlike(earlier, data))) return false;
    seen.push(data);
    this.#bySize.set(size, seen);
    return true;
  }
}

function isAlike(a: Uint8ClampedArray, b: Uint8ClampedArray): boolean {
  const differs = (at: number): boolean => Math.abs((a[at] ?? 0) - (b[at] ?? 0)) >= CHANGED_LEVELS;
  let changed = 0;
  for (let at = 0; at < a.length && changed <= MOST_CHANGED_CELLS; at += 3) {
    if (differs(at) || differs(at + 1) || differs(at + 2)) changed++;
  }
  return changed <= MOST_CHANGED_CELLS;
}
