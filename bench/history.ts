import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { unstoppable } from '../core/base/waiting.ts';
import type { Call } from '../core/commands/command.ts';
import { invoke } from '../core/commands/gate.ts';
import { Workspace } from '../core/commands/workspace.ts';
import { logRun } from '../core/evidence/history/run-log.ts';
import {
  daysAgo,
  type PastFinding,
  type PastRun,
  pastReport,
  writeReport,
} from '../testing/past-runs.ts';
import { median } from './support/figures.ts';

// Asks each question of a short and a ten times longer history, with nothing cached by Playproof.

const SMALL = 1000;
const LARGE = 10_000;
const ROUNDS = 3;
const TARGET_RATIO = 12;
const RUNS_A_DAY = 100;
const RUNS_A_BUILD = 200;
const TASKS = 7;
const DEVICES = 4;
const PATH = Array.from({ length: 25 }, (_, index) => `Step ${index}`);

/** Each answers how many runs it took in, so that a question that read nothing cannot pass. */
const QUESTIONS: Record<string, (call: Call, size: number) => Promise<number>> = {
  'List every run': async (call) => (await invoke('run.list', { limit: LARGE }, call)).runs.length,
  'List, matching none': async (call, size) =>
    size - (await invoke('run.list', { task: 'no such task' }, call)).runs.length,
  Findings: async (call) => (await invoke('findings.list', {}, call)).runs,
  Health: async (call) => {
    const tasks = Object.values(await invoke('health.get', { trends: true }, call));
    return tasks.reduce((sum, { runs }) => sum + runs, 0);
  },
};

/** Every third run finds something. Each build brings bugs of its own, and keeps some old ones. */
function runAt(index: number, size: number): PastRun {
  const build = Math.floor(index / RUNS_A_BUILD);
  const node = PATH[index % PATH.length] ?? '';
  const log_excerpt = Array.from(
    { length: 40 },
    (_, line) => `01-02 08:00:00.${line} 812 840 E Unity: ${'x'.repeat(70)}`,
  );
  const crash: PastFinding = {
    type: 'crash',
    node,
    message: 'java.lang.IllegalStateException: no such item',
    extra: { frames: [`com.example.Screen${build + (index % 10)}.open(Screen.java:12)`] },
    log_excerpt,
  };
  const timeout: PastFinding = {
    type: 'timeout_recovery',
    node,
    message: `'${node}' did not show.`,
    log_excerpt,
  };
  return {
    at: daysAgo(Math.floor((size - 1 - index) / RUNS_A_DAY), (index % RUNS_A_DAY) * 10),
    task: `task-${index % TASKS}`,
    device: `phone-${index % DEVICES}`,
    build,
    path: PATH,
    stats:
      index % 3 === 0 ? [[node, { timeout_recoveries: 1, drift_count: 1, drift_px: [42] }]] : [],
    findings: index % 3 === 0 ? [crash, timeout] : [],
  };
}

async function makeHistory(out: string, size: number): Promise<void> {
  for (let index = 0; index < size; index++) {
    const report = pastReport(runAt(index, size));
    await logRun(out, report, writeReport(out, report));
  }
}

async function timeCold(
  root: string,
  size: number,
  ask: (typeof QUESTIONS)[string],
): Promise<number> {
  const workspace = await Workspace.open({ project: root, out: join(root, String(size)) });
  const startedAt = performance.now();
  const seen = await ask({ workspace, signal: unstoppable(), report: () => {} }, size);
  const ms = performance.now() - startedAt;
  await workspace.close();
  if (seen !== size) throw new Error(`The answer covers ${seen} of ${size} runs.`);
  return ms;
}

const root = mkdtempSync(join(tmpdir(), 'playproof-history-'));
try {
  for (const size of [SMALL, LARGE]) await makeHistory(join(root, String(size)), size);
  for (const [name, ask] of Object.entries(QUESTIONS)) {
    // Unmeasured, or compiling the code would count against the small history and flatter the ratio.
    await timeCold(root, SMALL, ask);
    const stalls = monitorEventLoopDelay();
    const small: number[] = [];
    const large: number[] = [];
    stalls.enable();
    for (let round = 0; round < ROUNDS; round++) {
      // As many runs in all as the large one has, so that both meet as much of the machine's noise.
      let sum = 0;
      for (let time = 0; time < LARGE / SMALL; time++) sum += await timeCold(root, SMALL, ask);
      small.push(sum / (LARGE / SMALL));
      large.push(await timeCold(root, LARGE, ask));
    }
    stalls.disable();

    const ratio = median(large) / median(small);
    console.log(
      `${name}: ${median(small).toFixed(0)} ms for ${SMALL} runs, ` +
        `${median(large).toFixed(0)} ms for ${LARGE}: ${ratio.toFixed(1)}x (target ${TARGET_RATIO}x). ` +
        `Longest stall ${(stalls.max / 1e6).toFixed(0)} ms.`,
    );
    if (ratio > TARGET_RATIO) process.exitCode = 1;
  }
} finally {
  rmSync(root, { recursive: true, force: true });
}
