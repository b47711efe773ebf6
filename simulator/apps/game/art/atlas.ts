import { type Point, type Sprite, sprite } from '../stage/layer.ts';
import type { StringKey } from '../strings.ts';
import { GRASS, type Turf, homeIsland, land } from './island.ts';
import { blossomTree, crystal, lighthouse, mountain, pineTree } from './landmarks.ts';
import { COLOR } from './palette.ts';
import { type Drawing, type Placement, place } from './shapes.ts';

export interface Isle extends Point {
  name: StringKey;
  sprite: Sprite;
}

const SNOW: Turf = { light: COLOR.white, dark: COLOR.ice };
const DUNE: Turf = { light: COLOR.cream, dark: COLOR.peach };
const HEATHER: Turf = { light: COLOR.blossom, dark: COLOR.lilac };

function isle(name: StringKey, at: Point, scale: number, drawing: Drawing): Isle {
  const size = { width: 570 * scale, height: 600 * scale };
  return {
    name,
    ...at,
    sprite: sprite(`isle ${name}`, size, (canvas) => place(canvas, { scale }, drawing)),
  };
}

function scenery(turf: Turf, landmark: Drawing, placements: Placement[]): Drawing {
  return (canvas) => {
    land(canvas, turf);
    for (const placement of placements) place(canvas, placement, landmark);
  };
}

const PINES = scenery(GRASS, pineTree, [
  { x: -70, y: -24, scale: 1.5 },
  { x: 90, y: -16, scale: 1.3 },
  { x: -170, y: 14, scale: 1.1 },
  { x: 180, y: 16 },
  { x: 10, y: 36, scale: 1.1 },
]);
const PEAKS = scenery(SNOW, mountain, [
  { x: -40, y: -4, scale: 1.25 },
  { x: 120, y: 20, scale: 0.75 },
]);
const CRYSTALS = scenery(HEATHER, crystal, [
  { x: -90, y: 10, angle: -0.35 },
  { x: 96, y: 14, scale: 0.85, angle: 0.4 },
  { y: 22, scale: 1.35 },
]);
const ORCHARD = scenery(GRASS, blossomTree, [
  { x: -130, y: 4 },
  { x: 150, y: 6, scale: 0.9 },
  { x: 10, y: 30, scale: 1.3 },
]);
const BEACON = scenery(DUNE, lighthouse, [{ y: 30, scale: 1.1 }]);

/** In the order that the route visits them. The world's origin starts in the middle of the view. */
export const ISLES: Isle[] = [
  isle('farBeacon', { x: -480, y: 700 }, 0.46, BEACON),
  isle('blossomHill', { x: -190, y: 320 }, 0.44, ORCHARD),
  isle('crystalCove', { x: 220, y: 350 }, 0.42, CRYSTALS),
  isle('home', { x: 10, y: -10 }, 0.56, homeIsland),
  isle('pineHollow', { x: -210, y: -340 }, 0.42, PINES),
  isle('frostPeak', { x: 230, y: -370 }, 0.42, PEAKS),
];
