import { type Box, boxOf, grow, intersect, type Point, sameSize } from '../../model/geometry.ts';
import type { Frame } from '../../vision/frame.ts';
import { type Raster, readRgb } from '../../vision/pixels.ts';

/** Cells along the screen's short side. A letter covers a few. */
const CELLS_ACROSS = 90;
/** The mean colour of a cell wavers less than this in a video, and a real change exceeds the next. */
const STIR_LEVELS = 6;
const CHANGE_LEVELS = 20;
/** In cells: how far from where something moves it is expected next, as a clock's other digits are. */
const HALO = 3;
/** The status bar's clock and icons change too seldom to be learnt. */
const STATUS_BAR_SHARE = 0.04;
/** Shares of the screen. */
const SWEEPING_SHARE = 0.3;
const LARGE_SHARE = 0.06;
const LEAST_CALM_SHARE = 0.1;
/** A small change counts once this many cells have held their new colour for this long. */
const LEAST_CELLS = 3;
const HOLD_MS = 600;
const NEAR_CELLS = 6;
const CARET_CELLS = 2;

export function cellsOf({ picture }: Frame): Raster {
  const side = Math.round(Math.min(picture.width, picture.height) / CELLS_ACROSS);
  return readRgb(picture, boxOf(picture), Math.max(1, side));
}

/** Whether much of the screen differs, as when one screen gives way to another. */
export function isSweeping(before: Raster, after: Raster): boolean {
  if (!sameSize(before, after)) return true;
  return differing(before, after, STIR_LEVELS).length > SWEEPING_SHARE * after.width * after.height;
}

/** Tells what an input has changed from what moves by itself. */
export class MotionMap {
  /** What the screen was like just before the input. */
  readonly #before: Raster;
  readonly #history: Raster[];
  readonly #count: number;
  /** The cells that move by themselves, and those that such a thing may reach next. */
  readonly #restless = new Set<number>();
  readonly #halo = new Set<number>();
  readonly #stirredAt = new Map<number, number>();
  /** Each cell as it was when it last stirred, so that a slow drift adds up. */
  readonly #resting: Raster;
  #unexplained: number[] = [];

  /** @param history The screen over a second or more without input, all of one size. */
  constructor(history: [Raster, ...Raster[]]) {
    const before = history.at(-1) ?? history[0];
    this.#history = history;
    this.#before = before;
    this.#resting = { ...before, data: before.data.slice() };
    this.#count = before.width * before.height;

    const moving = history.flatMap((earlier) => differing(earlier, before, STIR_LEVELS));
    for (const cluster of this.#clustersOf(moving, 1)) {
      // What is typed appears right beside a caret.
      this.#excuse(cluster, this.#isCaret(cluster) ? 0 : HALO);
    }
    const statusBar = Math.round(STATUS_BAR_SHARE * before.height) * before.width;
    for (let cell = 0; cell < statusBar; cell++) this.#restless.add(cell);
  }

  /** Whether so little stands still that only a wholly new screen could be told. */
  get isBlind(): boolean {
    const busy = new Set([...this.#restless, ...this.#halo]);
    return busy.size > (1 - LEAST_CALM_SHARE) * this.#count;
  }

  /** Whether something small differs that has not come to rest, and might be the input's doing. */
  get isInDoubt(): boolean {
    return this.#unexplained.length >= LEAST_CELLS;
  }

  /** Whether anything has moved around a point, before the input or since. In fractions of the screen. */
  hasStirredNear([x, y]: Point): boolean {
    const { width, height } = this.#before;
    const cell = Math.floor(y * height) * width + Math.floor(x * width);
    if (this.#restless.has(cell) || this.#halo.has(cell)) return true;
    return this.#around(cell, NEAR_CELLS).some(
      (each) => this.#stirredAt.has(each) && !this.#restless.has(each),
    );
  }

  /** Takes the next look after the input. Returns whether the screen has changed. */
  see(cells: Raster, now: number): boolean {
    if (!sameSize(cells, this.#before)) return true;
    const changed = differing(this.#before, cells, CHANGE_LEVELS);
    const isCalm = (cell: number): boolean => !this.#restless.has(cell) && !this.#halo.has(cell);
    if (changed.filter(isCalm).length > LARGE_SHARE * this.#count) return true;
    if (this.#isUnheardOf(changed, cells)) return true;

    const stirred = differing(this.#resting, cells, STIR_LEVELS);
    for (const cell of stirred) {
      this.#stirredAt.set(cell, now);
      this.#resting.data.set(cells.data.subarray(cell * 3, cell * 3 + 3), cell * 3);
    }
    // What wanders is followed: new motion that borders on known motion is more of the same.
    const fresh = stirred.filter((cell) => !this.#restless.has(cell));
    for (const cluster of this.#clustersOf(fresh, 2)) {
      const bordering = cluster.filter((cell) => this.#halo.has(cell)).length;
      if (bordering * 3 >= cluster.length) this.#excuse(cluster, HALO);
    }

    this.#unexplained = changed.filter(isCalm);
    const held = this.#unexplained.filter(
      (cell) => now - (this.#stirredAt.get(cell) ?? now) >= HOLD_MS,
    );
    return this.#clustersOf(held, 2).some((cluster) => cluster.length >= LEAST_CELLS);
  }

  /** Whether much of the screen has colours that it never had while it moved by itself. */
  #isUnheardOf(changed: number[], cells: Raster): boolean {
    const novel = changed.filter((cell) =>
      this.#history.every((earlier) => gapAt(earlier, cells, cell) >= 2 * CHANGE_LEVELS),
    );
    return novel.length > SWEEPING_SHARE * this.#count;
  }

  #excuse(cluster: number[], reach: number): void {
    for (const cell of cluster) {
      this.#restless.add(cell);
      if (reach > 0) for (const near of this.#around(cell, reach)) this.#halo.add(near);
    }
  }

  #isCaret(cluster: number[]): boolean {
    const columns = new Set(cluster.map((cell) => cell % this.#before.width)).size;
    return columns <= CARET_CELLS && cluster.length >= 2 * columns * columns;
  }

  #around(cell: number, reach: number): number[] {
    const { width } = this.#before;
    const [column, row] = [cell % width, Math.floor(cell / width)];
    const own: Box = [column, row, column + 1, row + 1];
    const [left, top, right, bottom] = intersect(grow(own, reach), boxOf(this.#before));
    const cells: number[] = [];
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) cells.push(y * width + x);
    }
    return cells;
  }

  /** Groups cells that are at most `reach` apart. */
  #clustersOf(cells: number[], reach: number): number[][] {
    const left = new Set(cells);
    const clusters: number[][] = [];
    for (const seed of left) {
      left.delete(seed);
      const cluster = [seed];
      for (const cell of cluster) {
        cluster.push(...this.#around(cell, reach).filter((near) => left.delete(near)));
      }
      clusters.push(cluster);
    }
    return clusters;
  }
}

/** The cells in which a colour differs by `levels` or more. */
export function differing(a: Raster, b: Raster, levels: number): number[] {
  const cells: number[] = [];
  for (let cell = 0; cell < a.width * a.height; cell++) {
    if (gapAt(a, b, cell) >= levels) cells.push(cell);
  }
  return cells;
}

/** The largest difference among a cell's red, green and blue. */
function gapAt(a: Raster, b: Raster, cell: number): number {
  let gap = 0;
  for (let at = cell * 3; at < cell * 3 + 3; at++) {
    gap = Math.max(gap, Math.abs((a.data[at] ?? 0) - (b.data[at] ?? 0)));
  }
  return gap;
}
