import type { Canvas2D } from '../../app.ts';
import { litLantern } from './lantern.ts';
import { COLOR, faded } from './palette.ts';
import { fill, glow, line, oval, place, shade, slab } from './shapes.ts';

// Each landmark stands on the origin.

function roof(canvas: Canvas2D): void {
  const tiles = shade(canvas, -62, 8, [COLOR.coral, COLOR.crimson]);
  fill(canvas, 'M-52 -62H52Q72 -18 126 -18Q118 8 88 8H-88Q-118 8 -126 -18Q-72 -18 -52 -62Z', tiles);
  for (const x of [-36, -12, 12, 36]) {
    line(canvas, `M${x} -56Q${x * 1.2} -20 ${x * 2} 2`, faded(COLOR.ink, 0.16), 3);
  }
  line(canvas, 'M-126 -18Q-118 8 -88 8H88Q118 8 126 -18', COLOR.gold, 5);
}

function litWindow(canvas: Canvas2D, shape: string): void {
  line(canvas, shape, COLOR.wood, 8);
  fill(canvas, shape, COLOR.gold);
}

export function teaHouse(canvas: Canvas2D): void {
  fill(canvas, oval(0, 4, 112, 17), COLOR.shadow);
  fill(canvas, slab(0, -50, 156, 100, 6), shade(canvas, -100, 0, [COLOR.tan, COLOR.cream]));
  line(canvas, 'M-76 -96V-4M76 -96V-4', COLOR.wood, 9);
  litWindow(canvas, 'M-19 -6V-46A19 19 0 0 1 19 -46V-6Z');
  litWindow(canvas, oval(-48, -48, 11));
  litWindow(canvas, oval(48, -48, 11));
  glow(canvas, 0, -30, 70, COLOR.flame);
  fill(canvas, slab(0, 0, 180, 14, 6), COLOR.lilac);

  place(canvas, { y: -98 }, roof);
  fill(canvas, slab(0, -178, 92, 48, 4), shade(canvas, -200, -154, [COLOR.tan, COLOR.cream]));
  litWindow(canvas, oval(0, -176, 11));
  place(canvas, { y: -204, scale: 0.7 }, roof);
  line(canvas, 'M-38 -248H38', COLOR.gold, 7);
  fill(canvas, oval(0, -258, 9), COLOR.gold);
  for (const x of [-108, 108]) place(canvas, { x, y: -72, scale: 0.4 }, litLantern);
}

const PETALS = 14;
const GOLDEN_ANGLE = 2.4;
const BLOSSOM_PUFFS = [
  { x: -52, y: -128, radius: 42 },
  { x: 50, y: -134, radius: 44 },
  { x: -22, y: -178, radius: 46 },
  { x: 28, y: -182, radius: 38 },
  { x: 0, y: -136, radius: 44 },
];

export function blossomTree(canvas: Canvas2D): void {
  fill(canvas, oval(0, 0, 44, 10), COLOR.shadow);
  fill(canvas, 'M-17 2Q-2 -50 -16 -110H10Q16 -50 17 2Q0 8 -17 2Z', COLOR.wood);
  line(canvas, 'M4 -60Q34 -72 42 -104', COLOR.wood, 10);
  for (const { x, y, radius } of BLOSSOM_PUFFS) fill(canvas, oval(x, y, radius), COLOR.rose);
  for (const { x, y, radius } of BLOSSOM_PUFFS) {
    fill(canvas, oval(x - 3, y - 8, radius - 8), COLOR.blossom);
  }
  for (let petal = 0; petal < PETALS; petal++) {
    // A sunflower's spiral, which never clumps.
    const reach = Math.sqrt((petal + 0.5) / PETALS);
    const angle = petal * GOLDEN_ANGLE;
    const spot = oval(Math.cos(angle) * reach * 70, Math.sin(angle) * reach * 48 - 158, 3.5);
    fill(canvas, spot, COLOR.cream);
  }
  line(canvas, 'M-56 -88V-74', COLOR.wood, 2);
  place(canvas, { x: -56, y: -60, scale: 0.36 }, litLantern);
}

export function pineTree(canvas: Canvas2D): void {
  fill(canvas, oval(0, 0, 36, 9), COLOR.shadow);
  fill(canvas, slab(0, -14, 16, 32, 4), COLOR.wood);
  for (const tier of [0, 1, 2]) {
    place(canvas, { y: -28 - tier * 40, scale: 1 - tier * 0.2 }, () => {
      const needles = shade(canvas, -76, 10, [COLOR.grass, COLOR.jade, COLOR.pine]);
      fill(canvas, 'M0 -76Q20 -30 52 -2Q0 18 -52 -2Q-20 -30 0 -76Z', needles);
    });
  }
}

export function mountain(canvas: Canvas2D): void {
  fill(canvas, 'M-140 0L-14 -214Q0 -232 14 -214L140 0Q0 34 -140 0Z', COLOR.blue);
  fill(canvas, 'M-62 -132L-14 -214Q0 -232 14 -214L62 -132L30 -146L4 -116L-26 -148Z', COLOR.white);
  fill(canvas, 'M2 -223Q9 -221 14 -214L140 0Q90 12 40 15L14 -90Z', COLOR.shadow);
}

export function crystal(canvas: Canvas2D): void {
  glow(canvas, 0, -80, 110, COLOR.aqua);
  fill(canvas, 'M-24 4L-38 -130L0 -186L38 -130L24 4Z', COLOR.aqua);
  fill(canvas, 'M-24 4L-38 -130L0 -186L-6 -124L-4 4Z', COLOR.ice);
  fill(canvas, 'M24 4L38 -130L18 -122L12 4Z', COLOR.blue);
}

export function lighthouse(canvas: Canvas2D): void {
  fill(canvas, oval(0, 2, 62, 13), COLOR.shadow);
  glow(canvas, 0, -196, 100, COLOR.flame);
  fill(canvas, 'M-44 0L-28 -170H28L44 0Q0 14 -44 0Z', COLOR.cream);
  fill(canvas, 'M-40 -40L-37 -76H37L40 -40ZM-34 -110L-30 -144H30L34 -110Z', COLOR.coral);
  litWindow(canvas, slab(0, -194, 40, 38, 4));
  line(canvas, 'M-36 -170H36', COLOR.wood, 10);
  fill(canvas, 'M-38 -214L0 -250L38 -214Z', COLOR.crimson);
}
