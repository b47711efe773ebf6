// How often `expect_change` is right on the demo game, on virtual time and without video.

import { cellsOf, MotionMap } from '../core/engine/change/motion-map.ts';
import { stillFrame } from '../core/vision/frame.ts';
import type { Raster } from '../core/vision/pixels.ts';
import { Player } from '../simulator/apps/game/player.ts';

const TRIALS = 10;

interface Case {
  /** The buttons that lead from the lobby to the screen. */
  way: string[];
  /** Left out, nothing is tapped, and any change that is seen is a false one. */
  tap?: string;
}

const CASES: Record<string, Case> = {
  'lobby, no input': { way: [] },
  'battle, no input': { way: ['Battle'] },
  'lobby, Shop': { way: [], tap: 'Shop' },
  'battle, Attack': { way: ['Battle'], tap: 'Attack' },
  'settings, a toggle': { way: ['settings'], tap: 'On' },
};

function look(player: Player): Raster {
  player.wait(100);
  const data = player.screenshot().data();
  return cellsOf(stillFrame({ format: 'rgba', ...player.size, data }));
}

function trial({ way, tap }: Case, seed: number): 'changed' | 'in doubt' | 'unchanged' {
  const player = new Player({ seed }).reachLobby();
  for (const button of way) player.tap(button);
  player.wait(500 + seed * 1370);
  const map = new MotionMap([look(player), ...Array.from({ length: 12 }, () => look(player))]);
  if (tap) player.tap(tap);
  for (let now = 0; now < (map.isInDoubt ? 3700 : 3000); now += 100) {
    if (map.see(look(player), now)) return 'changed';
  }
  return map.isInDoubt || map.isBlind ? 'in doubt' : 'unchanged';
}

for (const [name, each] of Object.entries(CASES)) {
  const counts = { changed: 0, 'in doubt': 0, unchanged: 0 };
  for (let seed = 1; seed <= TRIALS; seed++) counts[trial(each, seed)]++;
  console.log(name.padEnd(20), counts);
}
