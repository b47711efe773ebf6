import type { Canvas2D } from '../../app.ts';
import { sprite } from '../stage/layer.ts';
import { blossomTree, pineTree, teaHouse } from './landmarks.ts';
import { COLOR, faded } from './palette.ts';
import { fill, line, oval, place, scatter, shade } from './shapes.ts';

export interface Turf {
  light: string;
  dark: string;
}

export const GRASS: Turf = { light: COLOR.mint, dark: COLOR.grass };

const ROCK =
  'M-258 10L-232 84L-190 104L-160 166L-112 176L-70 232L-34 226L4 284L48 222L92 208L122 160' +
  'L176 142L200 92L238 72L258 10Z';
const ROCK_LIT = 'M-232 40L-190 104L-150 50ZM-140 60L-112 176L-62 70ZM-40 70L4 284L34 130L20 70Z';
const ROCK_SHADED = 'M60 70L48 222L92 208L122 160L112 60ZM160 50L176 142L200 92L238 72L258 10Z';
const TURF_EDGE =
  'M-268 0Q-274 44 -238 46Q-226 78 -186 64Q-160 100 -118 78Q-84 112 -42 86Q0 114 42 86' +
  'Q84 110 118 78Q160 98 186 64Q226 78 238 46Q274 44 268 0Z';
const PEBBLE = 'M-22 0Q0 -10 22 0L12 22L0 34L-14 18Z';

/** A floating rock, 540 wide, with the middle of its turf on the origin. */
export function land(canvas: Canvas2D, turf: Turf): void {
  const stone = shade(canvas, 20, 280, ['#8c5a8e', COLOR.violet, COLOR.indigo]);
  line(canvas, ROCK, stone, 10);
  fill(canvas, ROCK, stone);
  fill(canvas, ROCK_LIT, faded(COLOR.peach, 0.17));
  fill(canvas, ROCK_SHADED, COLOR.shadow);
  place(canvas, { y: 10, scale: 0.97 }, () => fill(canvas, TURF_EDGE, COLOR.shadow));
  fill(canvas, TURF_EDGE, turf.dark);
  fill(canvas, TURF_EDGE, COLOR.shadow);
  fill(canvas, oval(0, 0, 268, 68), shade(canvas, -68, 110, [turf.dark, turf.dark, turf.light]));
  fill(canvas, oval(0, 8, 190, 42), faded(turf.light, 0.35));
}

function waterfall(canvas: Canvas2D): void {
  const water = shade(canvas, 0, 250, [COLOR.aqua, COLOR.ice, faded(COLOR.ice, 0)]);
  fill(canvas, oval(-12, 0, 46, 14), COLOR.aqua);
  fill(canvas, 'M-22 0H16Q32 14 32 60V250H-8V60Q-8 24 -22 0Z', water);
  line(canvas, 'M-36 -2H-16M3 44V84M20 70V130M6 120V160', faded(COLOR.white, 0.7), 3.5);
}

function flowers(canvas: Canvas2D): void {
  for (let index = 0; index < 22; index++) {
    const angle = scatter(index, 3) * Math.PI;
    const reach = 0.6 + scatter(index, 4) * 0.35;
    const color = index % 2 === 0 ? COLOR.cream : COLOR.blossom;
    fill(canvas, oval(Math.cos(angle) * 260 * reach, Math.sin(angle) * 64 * reach, 3.5), color);
  }
}

export function homeIsland(canvas: Canvas2D): void {
  land(canvas, GRASS);
  flowers(canvas);
  place(canvas, { x: 160, y: 26 }, waterfall);
  for (const step of [0, 1, 2]) {
    fill(canvas, oval(12 - step * 8, 14 + step * 18, 22 + step * 2, 6.5), COLOR.sand);
  }
  place(canvas, { x: 162, y: -36, scale: 1.05 }, pineTree);
  place(canvas, { x: 218, y: -8, scale: 0.75 }, pineTree);
  place(canvas, { x: -178, y: -14 }, blossomTree);
  place(canvas, { x: 14, y: -12 }, teaHouse);
}

export const HOME_ISLAND = sprite('home island', { width: 570, height: 584 }, (canvas) => {
  homeIsland(canvas);
  for (const placement of [
    { x: -226, y: 176 },
    { x: -150, y: 244, scale: 0.6 },
    { x: 244, y: 150, scale: 0.7 },
  ]) {
    place(canvas, placement, () => {
      fill(canvas, PEBBLE, COLOR.violet);
      fill(canvas, oval(0, -1, 23, 7), COLOR.grass);
    });
  }
});
