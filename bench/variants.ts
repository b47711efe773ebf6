import { spawnSync } from 'node:child_process';
import { installedPath } from '../core/base/installation.ts';
import { judge } from '../testing/measured-run.ts';

// Plays long journeys again where `npm test` has no time to: on the awkward phone, through H.264,
// over the other transport, and under another policy.

const FILES = [
  'e2e/workbench/mirror.test.ts',
  'e2e/planted-bugs.test.ts',
  'e2e/real-screens.test.ts',
  'e2e/agents/journey.test.ts',
  'e2e/suites.test.ts',
];
const TITLES = String.raw`profile=phone|after H\.264|over http|restart_continue`;

const vitest = installedPath('node_modules', 'vitest', 'vitest.mjs');
const { status } = spawnSync(process.execPath, [vitest, 'run', ...FILES, '-t', TITLES], {
  env: { ...process.env, PLAYPROOF_VARIANTS: '1' },
  stdio: 'inherit',
});
judge('Every variant passes', status === 0);
