import type { SKRSContext2D } from '@napi-rs/canvas';
import { type Box, type Point, type Scale, scaleBox, type Size } from '../../model/geometry.ts';
import { CELL_POSITIONS, type CellPosition } from '../../model/screen-step.ts';

/** Nearly square cells over a whole screen, numbered from 1 in reading order. */
export interface Grid {
  size: Size;
  columns: number;
  rows: number;
}

/** Light on dark, so that the lines show on any screen. */
const LINES = [
  { color: '#0008', width: 3 },
  { color: '#fffc', width: 1 },
];
const BADGE = { height: 18, font: 14, padding: 3 };

/** @param across How many cells fit along the screen's short side. */
export function gridOf(size: Size, across: number): Grid {
  const side = Math.min(size.width, size.height) / across;
  return { size, columns: Math.round(size.width / side), rows: Math.round(size.height / side) };
}

/** Undefined where the grid has no such cell. */
export function cellBox({ size, columns, rows }: Grid, cell: number): Box | undefined {
  if (cell < 1 || cell > columns * rows) return undefined;
  const [column, row] = [(cell - 1) % columns, Math.floor((cell - 1) / columns)];
  const x = (at: number): number => Math.round((at * size.width) / columns);
  const y = (at: number): number => Math.round((at * size.height) / rows);
  return [x(column), y(row), x(column + 1), y(row + 1)];
}

/** The centre of one of a box's nine parts. */
export function pointIn([x1, y1, x2, y2]: Box, position: CellPosition = 'center'): Point {
  const at = CELL_POSITIONS.indexOf(position);
  const middleOf = (from: number, to: number, third: number): number =>
    Math.floor(from + ((to - from) * (third + 0.5)) / 3);
  return [middleOf(x1, x2, at % 3), middleOf(y1, y2, Math.floor(at / 3))];
}

export function drawGrid(
  grid: Grid,
  canvas: SKRSContext2D,
  scale: Scale,
  font: (pixels: number) => string,
): void {
  canvas.font = font(BADGE.font);
  canvas.textBaseline = 'middle';
  for (let cell = 1, box; (box = cellBox(grid, cell)); cell++) {
    const [left, top, right, bottom] = scaleBox(box, scale);
    for (const { color, width } of LINES) {
      canvas.strokeStyle = color;
      canvas.lineWidth = width;
      canvas.strokeRect(left + 0.5, top + 0.5, right - left, bottom - top);
    }
    const width = canvas.measureText(String(cell)).width + 2 * BADGE.padding;
    canvas.fillStyle = '#000b';
    canvas.fillRect(left + 1, top + 1, width, BADGE.height);
    canvas.fillStyle = '#ffe14d';
    canvas.fillText(String(cell), left + 1 + BADGE.padding, top + 1 + BADGE.height / 2);
  }
}
