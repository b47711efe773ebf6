import type { Size } from '../../app.ts';
import type { Element, Point } from './layer.ts';

export const DESIGN: Size = { width: 720, height: 1280 };
export const CENTRE: Point = { x: DESIGN.width / 2, y: DESIGN.height / 2 };

/** A rectangle in display pixels. */
export interface Box extends Point, Size {}

/** Maps the design screen onto a display. */
export class Layout {
  readonly display: Size;
  /** Display pixels per design unit. */
  readonly scale: number;

  constructor(display: Size) {
    this.display = { ...display };
    this.scale = Math.min(display.width / DESIGN.width, display.height / DESIGN.height);
  }

  toDisplay({ x, y }: Point): Point {
    return {
      x: (x * this.display.width) / DESIGN.width,
      y: (y * this.display.height) / DESIGN.height,
    };
  }

  toDesign({ x, y }: Point): Point {
    return {
      x: (x * DESIGN.width) / this.display.width,
      y: (y * DESIGN.height) / this.display.height,
    };
  }

  /** Whole pixels: a copy is six times cheaper, and a sprite looks the same wherever it is. */
  box({ sprite, at, offset = { x: 0, y: 0 }, zoom = 1, stretch = 1 }: Element): Box {
    const anchor = this.toDisplay(at);
    const scale = this.scale * zoom * stretch;
    const width = Math.ceil(sprite.width * scale);
    const height = Math.ceil(sprite.height * scale);
    return {
      x: Math.round(anchor.x + offset.x * this.scale - width / 2),
      y: Math.round(anchor.y + offset.y * this.scale - height / 2),
      width,
      height,
    };
  }

  /** The part of an element that is on the display and not clipped, if any is. */
  visibleBox(element: Element): Box | undefined {
    const box = this.box(element);
    const clipTop = Math.round(this.toDisplay({ x: 0, y: element.clipTop ?? 0 }).y);
    const x = Math.max(box.x, 0);
    const y = Math.max(box.y, clipTop);
    const width = Math.min(box.x + box.width, this.display.width) - x;
    const height = Math.min(box.y + box.height, this.display.height) - y;
    return width > 0 && height > 0 ? { x, y, width, height } : undefined;
  }

  contains(element: Element, { x, y }: Point): boolean {
    const box = this.visibleBox(element);
    if (!box) return false;
    return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
  }
}
