import type { SKRSContext2D } from '@napi-rs/canvas';
import { z } from 'zod';
import { shownNodes } from '../hierarchy/controls.ts';
import type { UiTree } from '../hierarchy/ui-tree.ts';
import {
  areaOf,
  boxOf,
  centerOf,
  clamp,
  contains,
  intersect,
  type Point,
  type Scale,
  scaleBox,
  type Size,
  sizeOf,
} from '../model/geometry.ts';
import { boxSchema, pointSchema } from '../model/sighting.ts';
import type { TextLine } from '../vision/ocr/page.ts';

export const markSchema = z.object({
  index: z.int(),
  source: z.enum(['dump', 'ocr']),
  text: z.string(),
  desc: z.string(),
  center: pointSchema,
  bounds: boxSchema,
  clickable: z.boolean(),
});
export type Mark = z.infer<typeof markSchema>;
type Element = Omit<Mark, 'index'>;

/** Of the screen. An element this large holds others, or is what a game draws on. */
const CONTAINER_SHARE = 0.25;
const BADGE = { height: 22, font: 15, padding: 5 };
const COLORS = { clickable: '#e11d2e', text: '#1d5fe1' };

export function elementsOfDump(tree: UiTree, screen: Size): Element[] {
  return shownNodes(tree)
    .filter(({ text, description, clickable }) => text || description || clickable)
    .map((node) => ({ node, bounds: intersect(node.bounds, boxOf(screen)) }))
    .filter(({ bounds }) => areaOf(bounds) > 0)
    .map(({ node: { text, description: desc, clickable }, bounds }) => ({
      source: 'dump',
      text,
      desc,
      center: centerOf(bounds),
      bounds,
      clickable,
    }));
}

/** The dump's elements, and the lines that none of them stands for, numbered in reading order. */
export function marksOf(dumped: Element[], lines: TextLine[], screen: Size): Mark[] {
  const largest = CONTAINER_SHARE * areaOf(boxOf(screen));
  const covering = dumped.filter(({ text, bounds }) => text || areaOf(bounds) < largest);
  const read = lines
    .map(({ text, bbox: bounds }): Element => {
      return { source: 'ocr', text, desc: '', center: centerOf(bounds), bounds, clickable: false };
    })
    .filter(({ center }) => !covering.some(({ bounds }) => contains(bounds, center)));
  return [...dumped, ...read]
    .sort(({ center: a }, { center: b }) => a[1] - b[1] || a[0] - b[0])
    .map((element, at) => ({ index: at + 1, ...element }));
}

/** The smallest that holds the point. */
export function markAt(marks: Mark[], point: Point): Mark | undefined {
  return marks
    .filter(({ bounds }) => contains(bounds, point))
    .sort((a, b) => areaOf(a.bounds) - areaOf(b.bounds))[0];
}

export function drawMarks(
  marks: Mark[],
  canvas: SKRSContext2D,
  scale: Scale,
  font: (pixels: number) => string,
): void {
  const placed = marks.map((mark) => ({
    ...mark,
    box: scaleBox(mark.bounds, scale),
    color: mark.clickable ? COLORS.clickable : COLORS.text,
  }));
  canvas.lineWidth = 2;
  for (const { box, color } of placed) {
    canvas.strokeStyle = color;
    canvas.strokeRect(box[0], box[1], sizeOf(box).width, sizeOf(box).height);
  }

  canvas.font = font(BADGE.font);
  canvas.textBaseline = 'middle';
  for (const { index, box, color, clickable } of placed) {
    const width = canvas.measureText(String(index)).width + 2 * BADGE.padding;
    // A control's badge is inside its corner. A line's is beside it, so the words stay legible.
    const left = clamp(box[0] - (clickable ? 0 : width), 0, canvas.canvas.width - width);
    const top = clamp(box[1], 0, canvas.canvas.height - BADGE.height);
    canvas.fillStyle = color;
    canvas.fillRect(left, top, width, BADGE.height);
    canvas.fillStyle = 'white';
    canvas.fillText(String(index), left + BADGE.padding, top + BADGE.height / 2);
  }
}
