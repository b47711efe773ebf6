import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installedPath } from '../core/base/installation.ts';
import { measureRun } from '../testing/measured-run.ts';
import { see, taskOf } from '../testing/task-parts.ts';
import { judge, median } from './support/figures.ts';

// What Playproof costs while it has nothing to do.

const HELP_ROUNDS = 30;
const HELP_TARGET = 4;
const [SHORT_WAIT_MS, LONG_WAIT_MS] = [5000, 65_000];
const IDLE_TARGET = 0.05;

function msOf(args: string[]): number {
  const startedAt = performance.now();
  spawnSync(process.execPath, args);
  return performance.now() - startedAt;
}

/** A run that awaits, on the game's still first dialog, a text that never comes. */
async function cpuMsOfWait(timeout_ms: number): Promise<number> {
  const project = mkdtempSync(join(tmpdir(), 'playproof-bench-'));
  cpSync(installedPath('assets', 'templates'), join(project, 'templates'), { recursive: true });
  mkdirSync(join(project, 'task_definitions'));
  const watchdogs = [
    { type: 'ocr', expected: 'Network error' },
    { type: 'template', template: 'gear' },
    { type: 'blank_screen' },
  ];
  const nodes = {
    Terms: see('Terms of Service', { next: ['Never'] }),
    Never: see('Never', { timeout_ms }),
  };
  const task = taskOf(nodes, {
    watchdogs,
    back_fallback: false,
    package: 'dev.playproof.lanternisle',
  });
  writeFileSync(join(project, 'task_definitions', 'wait.json'), JSON.stringify(task));
  const { result, cpuMs } = await measureRun(['wait', '--project', project, '--device', 'sim']);
  rmSync(project, { recursive: true });
  if (!result.error?.includes(`did not show in ${timeout_ms} ms`))
    throw new Error(String(result.error));
  return cpuMs;
}

const rounds = Array.from({ length: HELP_ROUNDS }, () => ({
  bare: msOf(['-e', '0']),
  help: msOf([installedPath('bin', 'playproof.js'), '--help']),
}));
const [bare, help] = [
  median(rounds.map((each) => each.bare)),
  median(rounds.map((each) => each.help)),
];
judge(
  `--help takes ${help.toFixed(0)} ms, ${(help / bare).toFixed(1)}× a bare Node; target ${HELP_TARGET}×`,
  help <= HELP_TARGET * bare,
);

// The difference between two waits leaves out starting and reporting.
const extraCpuMs = (await cpuMsOfWait(LONG_WAIT_MS)) - (await cpuMsOfWait(SHORT_WAIT_MS));
const share = extraCpuMs / (LONG_WAIT_MS - SHORT_WAIT_MS);
judge(
  `Waiting with three watchdogs takes ${(share * 100).toFixed(1)}% of a core; target ${IDLE_TARGET * 100}%`,
  share < IDLE_TARGET,
);
