import type { Canvas2D } from '../../app.ts';
import { lantern } from './lantern.ts';
import { COLOR } from './palette.ts';
import { type Drawing, TURN, fill, inked, line, oval, place, shade, slab, star } from './shapes.ts';

function glowPotion(canvas: Canvas2D): void {
  inked(canvas, slab(0, -40, 20, 16, 4), COLOR.tan);
  inked(canvas, 'M-12 -32H12V-18A33 33 0 1 1 -12 -18Z', COLOR.ice);
  fill(
    canvas,
    'M-28 6Q-14 -2 0 5T28 4A29 29 0 1 1 -28 6Z',
    shade(canvas, 0, 44, [COLOR.mint, COLOR.jade]),
  );
  inked(canvas, slab(0, -30, 32, 7, 3), COLOR.white);
  fill(canvas, star(8, 21, 11, 3.5, 4) + oval(-12, 24, 3.5), COLOR.flame);
}

function paperLantern(canvas: Canvas2D): void {
  place(canvas, { y: -3, scale: 0.95 }, () => {
    inked(
      canvas,
      oval(0, -6, 40, 33) + slab(0, -39, 34, 12, 4) + slab(0, 27, 30, 12, 4),
      COLOR.ink,
    );
    lantern(canvas);
  });
}

function moonCake(canvas: Canvas2D): void {
  const lobes = Array.from({ length: 10 }, (_, index) => {
    const angle = (index / 10) * TURN;
    return oval(Math.cos(angle) * 32, Math.sin(angle) * 32, 13);
  });
  inked(canvas, lobes.join(''), COLOR.amber);
  fill(canvas, oval(0, 0, 31), COLOR.gold);
  line(canvas, oval(0, 0, 31), COLOR.wood, 3);
  fill(canvas, 'M6 -19A20 20 0 1 0 18 9A17 17 0 0 1 6 -19Z', COLOR.wood);
}

export function gem(canvas: Canvas2D): void {
  inked(canvas, 'M-26 -32H26L46 -8L0 42L-46 -8Z', COLOR.aqua);
  fill(canvas, 'M-26 -32H0L-18 -8H-46ZM0 -32H26L18 -8Z', COLOR.ice);
  fill(canvas, 'M18 -8H46L0 42Z', COLOR.blue);
  fill(canvas, 'M-18 -8H18L0 42Z', COLOR.shine);
}

function gemPouch(canvas: Canvas2D): void {
  inked(
    canvas,
    'M-14 -20L-26 -42Q0 -34 26 -42L14 -20C54 4 50 44 0 44S-54 4 -14 -20Z',
    COLOR.orchid,
  );
  inked(canvas, slab(0, -20, 36, 7, 3), COLOR.gold);
  place(canvas, { y: 14, scale: 0.5 }, gem);
}

function spiritBell(canvas: Canvas2D): void {
  const brass = shade(canvas, -30, 30, [COLOR.flame, COLOR.gold, COLOR.amber]);
  inked(canvas, oval(0, 35, 10), COLOR.wood);
  inked(canvas, 'M-40 30Q-27 16 -27 -4C-27 -42 27 -42 27 -4Q27 16 40 30Z', brass);
  line(canvas, 'M-29 15H29', COLOR.wood, 3);
  inked(canvas, 'M0 -35L-22 -46V-26ZM0 -35L22 -46V-26Z', COLOR.coral);
}

function jadeLeaf(canvas: Canvas2D): void {
  inked(
    canvas,
    'M-30 32C-52 -16 -6 -42 40 -42C46 6 20 50 -30 32Z',
    shade(canvas, -42, 40, [COLOR.mint, COLOR.jade]),
  );
  line(canvas, 'M-40 43L22 -24M-14 14L-16 -10M-14 14L10 16M3 -4L2 -22M3 -4L22 -3', COLOR.pine, 4);
}

function silkFan(canvas: Canvas2D): void {
  inked(
    canvas,
    'M0 34L-50 -10A62 62 0 0 1 50 -10Z',
    shade(canvas, -36, 20, [COLOR.rose, COLOR.blossom]),
  );
  fill(canvas, 'M0 34L-22 15A30 30 0 0 1 22 15Z', COLOR.cream);
  line(canvas, 'M0 34L-32 -25M0 34L-11 -33M0 34L11 -33M0 34L32 -25', COLOR.crimson, 2.5);
  inked(canvas, oval(0, 34, 6), COLOR.gold);
}

function emberKey(canvas: Canvas2D): void {
  place(canvas, { angle: TURN / 8 }, () => {
    inked(canvas, 'M-6 -12H6V20H22V30H6V38H22V50H-6Z', COLOR.gold);
    inked(canvas, oval(0, -28, 23), COLOR.gold);
    inked(canvas, oval(0, -28, 10), COLOR.coral);
  });
}

function cloudTea(canvas: Canvas2D): void {
  line(canvas, oval(34, 11, 13), COLOR.ink, 7);
  inked(canvas, oval(-3, 38, 40, 7), COLOR.blue);
  inked(canvas, 'M-39 -8H33Q33 36 -3 36T-39 -8Z', COLOR.white);
  inked(canvas, oval(-3, -8, 35, 8), COLOR.grass);
  line(canvas, 'M-26 16Q-3 26 20 16', COLOR.blue, 4);
  line(canvas, 'M-14 -26q-8 -8 0 -12t0 -11M8 -26q-8 -8 0 -12t0 -11', COLOR.white, 5);
}

function starCompass(canvas: Canvas2D): void {
  inked(canvas, oval(0, -42, 8), COLOR.amber);
  inked(canvas, oval(0, 5, 42), COLOR.gold);
  inked(canvas, oval(0, 5, 31), COLOR.indigo);
  place(canvas, { y: 5, angle: TURN / 8 }, () => fill(canvas, star(0, 0, 21, 7, 4), COLOR.lilac));
  fill(canvas, star(0, 5, 30, 9, 4), COLOR.white);
  fill(canvas, oval(0, 5, 4.5), COLOR.coral);
}

/** The shop's icons, named like the goods' strings. */
export const GOODS = {
  glowPotion,
  paperLantern,
  moonCake,
  gemPouch,
  spiritBell,
  jadeLeaf,
  silkFan,
  emberKey,
  cloudTea,
  starCompass,
} satisfies Record<string, Drawing>;

export type GoodsName = keyof typeof GOODS;
