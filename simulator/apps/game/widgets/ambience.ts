import { HOME_ISLAND } from '../art/island.ts';
import { FIREFLY, SKY_LANTERN } from '../art/lantern.ts';
import { TURN, scatter } from '../art/shapes.ts';
import { spirit } from '../art/spirits.ts';
import { type Element, type Point, group, part } from '../stage/layer.ts';
import { DESIGN } from '../stage/layout.ts';

const LANTERN_COUNT = 7;
const LANTERN_RISE_MS = 45_000;
/** Lanterns fade out before they reach the top bar, so that nothing moves behind its icons. */
const LANTERN_PATH = { bottom: 860, top: 170 };
/** Uneven, so that the lanterns never line up. */
const LANTERN_STAGGER = 0.382;
const FIREFLY_COUNT = 12;

const RESIDENTS = [
  { kind: 'mochi', x: -112, y: 4 },
  { kind: 'spark', x: 84, y: 20 },
  { kind: 'sprout', x: -204, y: -6 },
] as const;

/** Swings between -1 and 1. `phase` is in turns. */
export function wave(time: number, periodMs: number, phase = 0): number {
  return Math.sin((time / periodMs + phase) * TURN);
}

export function risingLanterns(time: number): Element[] {
  return Array.from({ length: LANTERN_COUNT }, (_, index) => {
    const risen = (time / LANTERN_RISE_MS + (index + 2) * LANTERN_STAGGER) % 1;
    const x = ((index + 0.5) / LANTERN_COUNT) * DESIGN.width + 14 * wave(time, 7000, index / 3);
    const y = LANTERN_PATH.bottom + (LANTERN_PATH.top - LANTERN_PATH.bottom) * risen;
    const opacity = Math.min(1, 8 * risen, 8 * (1 - risen));
    return { sprite: SKY_LANTERN, at: { x, y }, zoom: 0.7 + (index % 3) * 0.2, opacity };
  });
}

export function fireflies(time: number): Element[] {
  return Array.from({ length: FIREFLY_COUNT }, (_, index) => {
    const phase = scatter(index, 7);
    const x = 150 + scatter(index, 8) * 500 + 30 * wave(time, 6100, phase);
    const y = 330 + scatter(index, 9) * 500 + 22 * wave(time, 4300, phase * 2);
    return { sprite: FIREFLY, at: { x, y }, opacity: 0.6 + 0.4 * wave(time, 1900, phase) };
  });
}

/** The island, with its spirits hopping about. */
export function homeScene(at: Point, time: number): Element[] {
  const residents = RESIDENTS.map(({ kind, x, y }, index) => {
    const hop = Math.max(0, wave(time, 1700, index / RESIDENTS.length));
    return part(spirit(kind, 0.68), x, y - 10 * hop);
  });
  return group(at, [part(HOME_ISLAND), ...residents]);
}
