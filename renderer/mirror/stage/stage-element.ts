import { createRef, type CSSProperties } from 'react';
import { type Box, clamp, type Point, type Size } from '../../../core/model/geometry.ts';

/** The element that the picture fills. */
export const stageElement = createRef<HTMLDivElement>();

export function focusStage(): void {
  stageElement.current?.focus({ preventScroll: true });
}

/** Display pixels to a CSS pixel. Only their ratio counts, so the desktop's scaling does not. */
export function pixelsPerPoint(display: Size): number {
  return display.width / (stageElement.current?.getBoundingClientRect().width ?? display.width);
}

/** Where a pointer is, in display pixels. It stays within the picture, far edges included. */
export function pointOf(event: { clientX: number; clientY: number }, display: Size): Point {
  const rect = stageElement.current?.getBoundingClientRect();
  if (!rect) return [0, 0];
  const along = (share: number, side: number): number => Math.round(clamp(share, 0, 1) * side);
  return [
    along((event.clientX - rect.left) / rect.width, display.width),
    along((event.clientY - rect.top) / rect.height, display.height),
  ];
}

/** The style that lays an element over a box of the picture, at any zoom. */
export function placeAt([x1, y1, x2, y2]: Box, { width, height }: Size): CSSProperties {
  const percent = (part: number, whole: number): string => `${(100 * part) / whole}%`;
  return {
    left: percent(x1, width),
    top: percent(y1, height),
    width: percent(x2 - x1, width),
    height: percent(y2 - y1, height),
  };
}

export const ARROWS = new Map<string, Point>([
  ['ArrowLeft', [-1, 0]],
  ['ArrowRight', [1, 0]],
  ['ArrowUp', [0, -1]],
  ['ArrowDown', [0, 1]],
]);
