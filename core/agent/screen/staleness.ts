import { type Box, boxOf, intersect, sameSize } from '../../model/geometry.ts';
import { changeRatio, type Frame } from '../../vision/frame.ts';

/** Tiles along the screen's short side. One holds about a letter. */
const TILES_ACROSS = 30;
/** Of a tile. A caret covers less, and another letter more. */
const MOST_CHANGED = 0.15;

/**
 * Whether a box shows what it showed in an earlier frame, so that a tap meant for that may go
 * there. It is judged tile by tile, since a new word changes little of a large button.
 */
export function stillLooksAs(earlier: Frame, now: Frame, box: Box): boolean {
  if (!sameSize(earlier.size, now.size)) return false;
  const [left, top, right, bottom] = intersect(box, boxOf(now.size));
  const side = Math.min(now.size.width, now.size.height) / TILES_ACROSS;
  return spansOf(top, bottom, side).every(([y1, y2]) =>
    spansOf(left, right, side).every(
      ([x1, x2]) => changeRatio(earlier, now, [x1, y1, x2, y2]) <= MOST_CHANGED,
    ),
  );
}

/** Equal parts, each about `side` long. */
function spansOf(from: number, to: number, side: number): [number, number][] {
  const count = Math.max(1, Math.round((to - from) / side));
  const edge = (at: number): number => Math.round(from + ((to - from) * at) / count);
  return Array.from({ length: count }, (_, at) => [edge(at), edge(at + 1)]);
}
