import type { Canvas2D, Size } from '../../app.ts';

export interface Point {
  x: number;
  y: number;
}

/** A picture that is painted once and then copied. Its size is in design units. */
export interface Sprite extends Size {
  /** Sprites with the same key must paint the same pixels. */
  key: string;
  /** The words that it shows. */
  text?: string;
  /** The origin is the sprite's centre. */
  paint(canvas: Canvas2D): void;
}

/** A picture that fills the display, whatever its shape. */
export interface Backdrop {
  key: string;
  /** The origin is the top left corner, and `size` is the display in design units. */
  paint(canvas: Canvas2D, size: Size): void;
}

export interface Button {
  /** Unique in its layer, and the same in every language. */
  id: string;
  pressed: Sprite;
  onTap(): void;
}

/** A sprite in its place. */
export interface Element {
  sprite: Sprite;
  /** The anchor on the design screen. Anchors spread out to fill another display. */
  at: Point;
  /** From the anchor to the sprite's centre. It scales with the sprite, so groups hold together. */
  offset?: Point;
  opacity?: number;
  /** Enlarges the sprite sharply, at the cost of painting it again. */
  zoom?: number;
  /** Enlarges the painted pixels, for a size that changes every frame. */
  stretch?: number;
  /** Nothing shows, or takes a touch, above this line of the design screen. */
  clipTop?: number;
  button?: Button;
  /** The kind of battle unit that this is. */
  unit?: string;
}

/** A screen or a dialog as it looks at one moment, from back to front. */
export interface Layer {
  backdrop: Backdrop;
  elements: Element[];
}

/** An element whose place is an offset from its group's anchor. */
export type Part = Omit<Element, 'at'>;

export function part(sprite: Sprite, x = 0, y = 0): Part {
  return { sprite, offset: { x, y } };
}

export function group(at: Point, parts: Part[]): Element[] {
  return parts.map((member) => ({ ...member, at }));
}

export function sprite(key: string, size: Size, paint: Sprite['paint']): Sprite {
  return { key, ...size, paint };
}

export function square(side: number): Size {
  return { width: side, height: side };
}
