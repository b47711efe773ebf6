import { spawnSync } from 'node:child_process';
import { installedPath } from '../core/base/installation.ts';
import { judge } from './support/figures.ts';

// Plays the journeys that `npm test` has no time for. Most are another's variant: on the awkward
// phone, through H.264, over the other transport, or with another bug or policy.

/** By file, a pattern for their titles. */
const JOURNEYS = {
  'e2e/agents/explore.test.ts': 'finds the planted crash with no model',
  'e2e/agents/journey.test.ts': 'over http',
  'e2e/debugging.test.ts': 'sweeps the screens',
  'e2e/demo-game.test.ts': 'passes on screencap',
  'e2e/planted-bugs.test.ts': 'shows anr,profile=phone',
  'e2e/real-screens.test.ts': 'has no false hit',
  'e2e/recipes.test.ts': 'visit-shop (tells|passes)',
  'e2e/suites.test.ts': 'does as (restart_continue|abort)',
  'e2e/workbench/mirror.test.ts': 'draws five steps|records by playing',
  'e2e/workbench/repair.test.ts': 'restyled-icon|renamed-button',
};
const FILES = Object.keys(JOURNEYS);
const TITLES = Object.values(JOURNEYS).join('|');

const vitest = installedPath('node_modules', 'vitest', 'vitest.mjs');
const { status } = spawnSync(process.execPath, [vitest, 'run', ...FILES, '-t', TITLES], {
  env: { ...process.env, PLAYPROOF_VARIANTS: '1' },
  stdio: 'inherit',
});
judge('Every variant passes', status === 0);
