import type { Canvas2D } from '../../app.ts';
import { type Sprite, sprite, square } from '../stage/layer.ts';
import { COLOR } from './palette.ts';
import { type Drawing, TURN, fill, inked, line, oval, place, shade, slab, star } from './shapes.ts';

/** Every icon fits a square of this side, around the origin. */
export const ICON_SIDE = 112;

export function icon(drawing: Drawing, name: string, side: number): Sprite {
  return sprite(`icon ${name} ${side}`, square(side), (canvas) => {
    place(canvas, { scale: side / ICON_SIDE }, drawing);
  });
}

export function coin(canvas: Canvas2D): void {
  inked(canvas, oval(0, 0, 46), COLOR.amber);
  fill(canvas, oval(0, -2, 39), shade(canvas, -40, 40, [COLOR.flame, COLOR.gold]));
  fill(canvas, star(0, 0, 27, 13), COLOR.amber);
}

export function gear(canvas: Canvas2D): void {
  const teeth = 8;
  for (let tooth = 0; tooth < teeth; tooth++) {
    place(canvas, { angle: (tooth / teeth) * TURN }, () => {
      fill(canvas, slab(0, -37, 21, 26, 6), COLOR.cream);
    });
  }
  fill(canvas, oval(0, 0, 36), COLOR.cream);
  fill(canvas, oval(0, 0, 16), COLOR.violet);
}

export function backArrow(canvas: Canvas2D): void {
  line(canvas, 'M34 0H-30M-2 -30L-32 0L-2 30', COLOR.ink, 18);
}

export function cross(canvas: Canvas2D): void {
  line(canvas, 'M-26 -26L26 26M26 -26L-26 26', COLOR.white, 18);
}

export function tick(canvas: Canvas2D): void {
  line(canvas, 'M-30 2L-9 24L32 -24', COLOR.white, 16);
}

export function stall(canvas: Canvas2D): void {
  inked(canvas, slab(0, 12, 76, 62, 4), COLOR.wood);
  fill(canvas, slab(0, 4, 62, 36, 2), COLOR.flame);
  fill(canvas, oval(-17, 14, 9) + oval(17, 14, 9), COLOR.coral);
  fill(canvas, oval(0, 13, 9), COLOR.jade);
  inked(canvas, slab(0, 33, 88, 22, 4), COLOR.tan);
  const stripes = [-2, -1, 0, 1, 2].map((index) => {
    return `M${index * 15 - 7.5} -44h15L${index * 20 + 10} -16a10 10 0 0 1 -20 0Z`;
  });
  inked(canvas, stripes.join(''), COLOR.white);
  stripes.filter((_, index) => index % 2 === 0).forEach((red) => fill(canvas, red, COLOR.coral));
}

export function envelope(canvas: Canvas2D): void {
  place(canvas, { angle: -0.1 }, () => {
    inked(canvas, slab(0, 0, 94, 68, 9), COLOR.cream);
    line(canvas, 'M-42 29L-10 0M42 29L10 0', COLOR.tan, 3);
    fill(canvas, 'M-43 -31H43L0 10Z', COLOR.sand);
    line(canvas, 'M-44 -30L0 10L44 -30', COLOR.ink, 3.5);
    inked(canvas, oval(0, 8, 11), COLOR.coral);
  });
}

export function airMail(canvas: Canvas2D): void {
  inked(canvas, slab(0, 0, 96, 70, 16), COLOR.ice);
  inked(canvas, 'M-42 -30H42L0 14Z', COLOR.aqua);
  inked(canvas, star(0, 10, 17, 9), COLOR.gold);
}

export function foldedMap(canvas: Canvas2D): void {
  inked(canvas, 'M-48 -30L-16 -40L16 -30L48 -40V32L16 42L-16 32L-48 42Z', COLOR.aqua);
  fill(canvas, 'M-40 4Q-38 -22 -14 -18T26 -22Q44 -16 38 8T4 24T-40 4Z', COLOR.mint);
  fill(canvas, 'M-16 -40L16 -30V42L-16 32Z', COLOR.shadow);
  for (const step of [0, 1, 2, 3]) fill(canvas, oval(-28 + step * 12, 4 + step * 3, 3), COLOR.ink);
  inked(canvas, 'M22 10L9 -16A15 15 0 1 1 35 -16Z', COLOR.coral);
  fill(canvas, oval(22, -23, 5.5), COLOR.cream);
}

export function swords(canvas: Canvas2D): void {
  for (const side of [-1, 1]) {
    place(canvas, { angle: (side * TURN) / 8 }, () => {
      inked(canvas, 'M-9 22V-44L0 -60L9 -44V22Z', COLOR.white);
      fill(canvas, 'M0 22V-60L9 -44V22Z', COLOR.ice);
      inked(canvas, slab(0, 42, 11, 26, 5), COLOR.wood);
      inked(canvas, slab(0, 26, 38, 10, 5), COLOR.coral);
    });
  }
}

export function gift(canvas: Canvas2D): void {
  inked(canvas, 'M0 -22C-14 -58 -50 -34 -22 -22ZM0 -22C14 -58 50 -34 22 -22Z', COLOR.gold);
  inked(canvas, slab(0, 20, 72, 52, 6), shade(canvas, 0, 46, [COLOR.crimson, COLOR.coral]));
  inked(canvas, slab(0, -11, 86, 22, 6), COLOR.coral);
  fill(canvas, slab(0, 12, 16, 68, 0), COLOR.gold);
  line(canvas, 'M-35 -15H-18', COLOR.shine, 4);
}

export function stormCloud(canvas: Canvas2D): void {
  inked(canvas, 'M-30 18A19 19 0 0 1 -28 -20A28 28 0 0 1 26 -22A20 20 0 0 1 30 18Z', COLOR.lilac);
  inked(canvas, 'M2 -2L-15 26H-2L-6 48L18 16H5L13 -2Z', COLOR.gold);
}

export function goldStar(canvas: Canvas2D): void {
  inked(canvas, star(0, 4, 50, 27), shade(canvas, -46, 46, [COLOR.flame, COLOR.gold, COLOR.amber]));
}

export function musicNote(canvas: Canvas2D): void {
  const heads = oval(-25, 28, 16, 13) + oval(21, 20, 16, 13);
  const stems = 'M-17 28V-32L37 -42V20H29V-20L-9 -13V28Z';
  inked(canvas, heads + stems, COLOR.rose);
  fill(canvas, heads, COLOR.rose);
}

export function speaker(canvas: Canvas2D): void {
  inked(canvas, 'M-42 -15H-22L6 -38V38L-22 15H-42Z', COLOR.gold);
  line(canvas, 'M22 -15Q31 0 22 15M35 -29Q53 0 35 29', COLOR.ink, 6);
}

export function globe(canvas: Canvas2D): void {
  inked(canvas, oval(0, 0, 42), COLOR.aqua);
  line(canvas, `${oval(0, 0, 19, 42)}M-39 -15H39M-39 15H39`, COLOR.ink, 3.5);
}
