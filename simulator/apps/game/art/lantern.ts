import type { Canvas2D } from '../../app.ts';
import { sprite, square } from '../stage/layer.ts';
import { COLOR, faded } from './palette.ts';
import { fill, glow, line, oval, shade, slab } from './shapes.ts';

/** A round paper lantern, about 80 wide and 110 tall. */
export function lantern(canvas: Canvas2D): void {
  const paper = canvas.createRadialGradient(0, -4, 3, 0, -6, 42);
  paper.addColorStop(0, COLOR.flame);
  paper.addColorStop(0.5, COLOR.amber);
  paper.addColorStop(1, COLOR.coral);

  line(canvas, 'M0 30V42', COLOR.gold, 3);
  fill(canvas, 'M-3 39H3L7 56H-7Z', COLOR.coral);
  fill(canvas, slab(0, -39, 34, 12, 4), COLOR.wood);
  fill(canvas, slab(0, 27, 30, 12, 4), COLOR.wood);
  fill(canvas, oval(0, -6, 40, 33), paper);
  for (const ribWidth of [12, 28]) {
    line(canvas, oval(0, -6, ribWidth, 32), faded(COLOR.crimson, 0.3), 2);
  }
}

export function litLantern(canvas: Canvas2D): void {
  glow(canvas, 0, -6, 105, COLOR.gold);
  lantern(canvas);
}

/** The kind that is let go into the sky. */
export const SKY_LANTERN = sprite('sky lantern', square(96), (canvas) => {
  glow(canvas, 0, 4, 48, COLOR.amber);
  const paper = shade(canvas, -22, 20, [COLOR.coral, COLOR.amber, COLOR.flame]);
  fill(canvas, 'M-11 19L-17 -10Q-17 -23 0 -23Q17 -23 17 -10L11 19Z', paper);
  fill(canvas, oval(0, 19, 11, 3.5), COLOR.cream);
});

export const FIREFLY = sprite('firefly', square(30), (canvas) => {
  glow(canvas, 0, 0, 15, COLOR.flame);
  fill(canvas, oval(0, 0, 3), COLOR.flame);
});
