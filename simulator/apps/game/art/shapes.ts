import { Path2D } from '@napi-rs/canvas';
import type { Canvas2D } from '../../app.ts';
import { COLOR, faded } from './palette.ts';

export type Fill = Canvas2D['fillStyle'];
export type Drawing = (canvas: Canvas2D) => void;

export const TURN = Math.PI * 2;
const OUTLINE_WIDTH = 7;

// Shapes are SVG path data, placed by their centres.

export function oval(x: number, y: number, rx: number, ry = rx): string {
  const half = `a${rx} ${ry} 0 1 0`;
  return `M${x - rx} ${y} ${half} ${2 * rx} 0 ${half} ${-2 * rx} 0Z`;
}

export function slab(x: number, y: number, width: number, height: number, radius: number): string {
  const path = new Path2D();
  path.roundRect(x - width / 2, y - height / 2, width, height, radius);
  return path.toSVGString();
}

export function star(x: number, y: number, outer: number, inner: number, points = 5): string {
  const corners = Array.from({ length: points * 2 }, (_, index) => {
    const radius = index % 2 === 0 ? outer : inner;
    const angle = (index / (points * 2)) * TURN;
    return `${x + Math.sin(angle) * radius} ${y - Math.cos(angle) * radius}`;
  });
  return `M${corners.join('L')}Z`;
}

export function fill(canvas: Canvas2D, shape: string, style: Fill): void {
  canvas.fillStyle = style;
  canvas.fill(new Path2D(shape));
}

export function line(canvas: Canvas2D, shape: string, style: Fill, width: number): void {
  canvas.strokeStyle = style;
  canvas.lineWidth = width;
  canvas.lineCap = 'round';
  canvas.lineJoin = 'round';
  canvas.stroke(new Path2D(shape));
}

/** Fills a shape inside the dark outline that icons and characters share. */
export function inked(canvas: Canvas2D, shape: string, style: Fill): void {
  line(canvas, shape, COLOR.ink, OUTLINE_WIDTH);
  fill(canvas, shape, style);
}

/** Evenly spaced colours, from `top` down to `bottom`. */
export function shade(canvas: Canvas2D, top: number, bottom: number, colors: string[]): Fill {
  const gradient = canvas.createLinearGradient(0, top, 0, bottom);
  colors.forEach((color, index) => gradient.addColorStop(index / (colors.length - 1), color));
  return gradient;
}

export function glow(canvas: Canvas2D, x: number, y: number, radius: number, color: string): void {
  const gradient = canvas.createRadialGradient(x, y, 0, x, y, radius);
  gradient.addColorStop(0, faded(color, 0.7));
  gradient.addColorStop(0.45, faded(color, 0.22));
  gradient.addColorStop(1, faded(color, 0));
  fill(canvas, oval(x, y, radius), gradient);
}

export interface Placement {
  x?: number;
  y?: number;
  scale?: number;
  /** Radians, clockwise. */
  angle?: number;
}

export function place(canvas: Canvas2D, placement: Placement, drawing: Drawing): void {
  const { x = 0, y = 0, scale = 1, angle = 0 } = placement;
  canvas.save();
  canvas.translate(x, y);
  canvas.rotate(angle);
  canvas.scale(scale, scale);
  drawing(canvas);
  canvas.restore();
}

/** Looks random, in [0, 1), but is fixed: scenery is the same under every seed. */
export function scatter(index: number, salt: number): number {
  const wave = Math.sin(index * 127.1 + salt * 311.7) * 43758.5453;
  return wave - Math.floor(wave);
}
