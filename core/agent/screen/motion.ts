import { cellsOf, differing } from '../../engine/change/motion-map.ts';
import {
  type Box,
  contains,
  grow,
  type Point,
  sameSize,
  scaleBetween,
  scaleBox,
} from '../../model/geometry.ts';
import type { Frame } from '../../vision/frame.ts';
import type { Raster } from '../../vision/pixels.ts';

/** Two frames of one screen, a moment apart. What differs between them moves by itself. */
export interface Glimpse {
  earlier: Frame;
  frame: Frame;
}

/** The mean colour of a cell wavers less than this in a video, and a real change exceeds the next. */
const STIR_LEVELS = 5;
const CHANGE_LEVELS = 20;
/** In cells: how far from where something moves it is expected next. */
const HALO = 3;
/** In cells, across and down: what counts as beside a target. */
const BESIDE = [12, 2] as const;
/** A caret is no wider. */
const CARET_COLUMNS = 2;
const STATUS_BAR_SHARE = 0.04;
/** Shares of the screen. */
const SMALL_SHARE = 0.01;
const ANIMATED_SHARE = 0.02;
export const LARGE_SHARE = 0.06;
export const SWEEPING_SHARE = 0.3;
const LEAST_CALM_SHARE = 0.5;

const rasters = new WeakMap<Frame, Raster>();

function cellsIn(frame: Frame): Raster {
  const cells = rasters.get(frame) ?? cellsOf(frame);
  rasters.set(frame, cells);
  return cells;
}

/** The share of the screen that differs at all, beyond a video's noise. */
export function stirredShare(a: Frame, b: Frame): number {
  return shareOf(a, b, STIR_LEVELS);
}

/** The share of the screen that differs clearly. */
export function changedShare(a: Frame, b: Frame): number {
  return shareOf(a, b, CHANGE_LEVELS);
}

/** As in a fade, or where the app forbids capture. */
export function isFlat(frame: Frame): boolean {
  const cells = cellsIn(frame);
  const below = cells.data.subarray(3 * statusBarOf(cells));
  return below.every((level, at) => Math.abs(level - (below[at % 3] ?? 0)) < CHANGE_LEVELS);
}

/** What an input has done to the picture, beyond what moves by itself. */
export interface PictureChange {
  /** Undefined where too much moves to tell. */
  hasChanged: boolean | undefined;
  /** Something has changed at the target or beside it, as a tick does beside its caption. */
  isAtTarget: boolean;
}

/** @param target In device pixels. */
export function pictureChange(before: Glimpse, after: Glimpse, target?: Box): PictureChange {
  const [then, now] = [cellsIn(before.frame), cellsIn(after.frame)];
  if (!sameSize(then, now)) return { hasChanged: true, isAtTarget: false };
  const count = now.width * now.height;
  const restless = restlessCells(before);
  const changed = differing(then, now, CHANGE_LEVELS).filter(
    (cell) => cell >= statusBarOf(now) && !restless.has(cell),
  );
  for (const cell of restlessCells(after)) restless.add(cell);
  const lasting = changed
    .filter((cell) => !restless.has(cell))
    .map((cell): Point => [cell % now.width, Math.floor(cell / now.width)]);

  const around = target && grow(scaleBox(target, scaleBetween(after.frame.size, now)), ...BESIDE);
  const isAtTarget = isWiderThanCaret(lasting.filter((cell) => around && contains(around, cell)));
  // Among things that twinkle, one that was dark in both glimpses proves nothing.
  const isAnimated = restless.size > ANIMATED_SHARE * count;
  const isBeyondDoubt = isAnimated
    ? lasting.length > SMALL_SHARE * count
    : isWiderThanCaret(lasting);
  if (isAtTarget || isBeyondDoubt || changed.length > LARGE_SHARE * count) {
    return { hasChanged: true, isAtTarget };
  }
  const isCalm = restless.size <= (1 - LEAST_CALM_SHARE) * count && !isFlat(after.frame);
  return { hasChanged: isCalm && !isWiderThanCaret(lasting) ? false : undefined, isAtTarget };
}

function isWiderThanCaret(cells: Point[]): boolean {
  return new Set(cells.map(([column]) => column)).size > CARET_COLUMNS;
}

function shareOf(a: Frame, b: Frame, levels: number): number {
  if (a.picture === b.picture) return 0;
  const [first, second] = [cellsIn(a), cellsIn(b)];
  if (!sameSize(first, second)) return 1;
  return differing(first, second, levels).length / (first.width * first.height);
}

function statusBarOf({ width, height }: Raster): number {
  return Math.round(STATUS_BAR_SHARE * height) * width;
}

function restlessCells({ earlier, frame }: Glimpse): Set<number> {
  const [first, second] = [cellsIn(earlier), cellsIn(frame)];
  const restless = new Set<number>();
  if (!sameSize(first, second)) return restless;
  const { width, height } = second;
  for (const cell of differing(first, second, STIR_LEVELS)) {
    const [column, row] = [cell % width, Math.floor(cell / width)];
    for (let y = Math.max(0, row - HALO); y <= Math.min(height - 1, row + HALO); y++) {
      for (let x = Math.max(0, column - HALO); x <= Math.min(width - 1, column + HALO); x++) {
        restless.add(y * width + x);
      }
    }
  }
  return restless;
}
