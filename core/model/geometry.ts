export type Point = [x: number, y: number];

/** Two corners. The second is exclusive. */
export type Box = [x1: number, y1: number, x2: number, y2: number];

export interface Size {
  width: number;
  height: number;
}

export interface Scale {
  x: number;
  y: number;
}

export const UNSCALED: Scale = { x: 1, y: 1 };

export function boxOf({ width, height }: Size): Box {
  return [0, 0, width, height];
}

export function sizeOf([x1, y1, x2, y2]: Box): Size {
  return { width: x2 - x1, height: y2 - y1 };
}

export function centerOf([x1, y1, x2, y2]: Box): Point {
  return [Math.floor((x1 + x2) / 2), Math.floor((y1 + y2) / 2)];
}

export function areaOf([x1, y1, x2, y2]: Box): number {
  return Math.max(0, x2 - x1) * Math.max(0, y2 - y1);
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

export function distance([x1, y1]: Point, [x2, y2]: Point): number {
  return Math.hypot(x2 - x1, y2 - y1);
}

export function samePoint([x1, y1]: Point, [x2, y2]: Point): boolean {
  return x1 === x2 && y1 === y2;
}

export function sameSize(a: Size, b: Size): boolean {
  return a.width === b.width && a.height === b.height;
}

export function intersect(a: Box, b: Box): Box {
  return [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
}

export function union(a: Box, b: Box): Box {
  return [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])];
}

export function contains([x1, y1, x2, y2]: Box, [x, y]: Point): boolean {
  return x >= x1 && x < x2 && y >= y1 && y < y2;
}

export function encloses(outer: Box, inner: Box): boolean {
  return areaOf(intersect(outer, inner)) === areaOf(inner);
}

/** Intersection over union, from 0 to 1. */
export function overlap(a: Box, b: Box): number {
  const shared = areaOf(intersect(a, b));
  return shared === 0 ? 0 : shared / (areaOf(a) + areaOf(b) - shared);
}

export function grow([x1, y1, x2, y2]: Box, dx: number, dy = dx): Box {
  return [x1 - dx, y1 - dy, x2 + dx, y2 + dy];
}

export function moveBox([x1, y1, x2, y2]: Box, dx: number, dy: number): Box {
  return [x1 + dx, y1 + dy, x2 + dx, y2 + dy];
}

export function scalePoint([x, y]: Point, scale: Scale): Point {
  return [Math.round(x * scale.x), Math.round(y * scale.y)];
}

export function scaleBox([x1, y1, x2, y2]: Box, scale: Scale): Box {
  return [...scalePoint([x1, y1], scale), ...scalePoint([x2, y2], scale)];
}

export function scaleBetween(from: Size, to: Size): Scale {
  return { x: to.width / from.width, y: to.height / from.height };
}

/** `size`, turned if need be to be landscape or portrait as `other` is. */
export function orientLike(size: Size, other: Size): Size {
  return isTurned(size, other) ? { width: size.height, height: size.width } : size;
}

/** Whether one is portrait and the other landscape. */
export function isTurned(a: Size, b: Size): boolean {
  return (a.width - a.height) * (b.width - b.height) < 0;
}

/** From the resolution that a task was drawn at to the device's. */
export function screenScale(drawnAt: [number, number] | undefined, display: Size): Scale {
  if (!drawnAt) return UNSCALED;
  const [width, height] = drawnAt;
  return scaleBetween(orientLike({ width, height }, display), display);
}

/** The factor for things that keep their shape, such as templates. */
export function uniformFactor(scale: Scale): number {
  return Math.min(scale.x, scale.y);
}

export function formatBox(box: Box | Point): string {
  return `[${box.join(', ')}]`;
}

export function formatSize({ width, height }: Size): string {
  return `${width}×${height}`;
}
