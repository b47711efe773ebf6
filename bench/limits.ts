import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { LIMITS } from '../core/base/limits.ts';
import { unstoppable } from '../core/base/waiting.ts';
import type { Call } from '../core/commands/command.ts';
import { invoke } from '../core/commands/gate.ts';
import { Workspace } from '../core/commands/workspace.ts';
import { isError, type Problem } from '../core/model/problem.ts';
import { readConfig } from '../core/project/config-file.ts';
import { see, taskOf } from '../testing/task-parts.ts';
import { type Files, writeFiles } from '../testing/write-files.ts';
import { judge, median } from './support/figures.ts';

// What large input costs, beside a tenth of it.

const ROUNDS = 3;
const TARGET = 12;

interface Work {
  size: number;
  filesOf(size: number): Files;
  problemsOf(call: Call, root: string): Promise<Problem[]>;
}

function numbers(size: number): number[] {
  return Array.from({ length: size }, (_, at) => at);
}

function chainOf(size: number, nodeOf: (next: string[]) => object): Record<string, object> {
  const nodes = numbers(size).map((at) => [`N${at}`, nodeOf(at + 1 < size ? [`N${at + 1}`] : [])]);
  return Object.fromEntries(nodes);
}

function check(name: string): Work['problemsOf'] {
  return async (call) => (await invoke('task.check', { tasks: [name] }, call)).problems;
}

const WORK: Record<string, Work> = {
  'Nodes of a task': {
    size: LIMITS.taskNodes,
    filesOf: (size) => ({
      'task_definitions/big.json': JSON.stringify(
        taskOf(chainOf(size, (next) => see('Go', { next }))),
      ),
    }),
    problemsOf: check('big'),
  },
  'Includes of a task': {
    size: LIMITS.includes,
    filesOf: (size) => ({
      'task_definitions/big.json': {
        entry: 'N0',
        includes: numbers(size).map((at) => `parts/${at}.json`),
      },
      ...Object.fromEntries(
        numbers(size).map((at) => [
          `task_definitions/parts/${at}.json`,
          { nodes: { [`N${at}`]: see('Go') } },
        ]),
      ),
    }),
    problemsOf: check('big'),
  },
  'Lines of a recipe': {
    size: LIMITS.recipeLines,
    filesOf: (size) => ({ 'task_definitions/big.recipe': 'tap "Go"\n'.repeat(size) }),
    problemsOf: check('big'),
  },
  'Cases of a suite': {
    size: LIMITS.suiteCases,
    filesOf: (size) => ({
      'task_definitions/suites/big.json': {
        cases: numbers(size).map((at) => `case-${at}`),
        landing: null,
      },
      ...Object.fromEntries(
        numbers(size).map((at) => [`task_definitions/case-${at}.recipe`, 'tap "Go"']),
      ),
    }),
    problemsOf: check('big'),
  },
  'Nodes of an import': {
    size: 10_000,
    filesOf: (size) => ({
      'pipeline.json': chainOf(size, (next) => ({ recognition: 'OCR', expected: 'Go', next })),
    }),
    problemsOf: async (call, root) =>
      (await invoke('task.import', { files: [join(root, 'pipeline.json')] }, call)).problems,
  },
  'Keys of a config': {
    size: 60_000,
    filesOf: (size) => ({
      'big.yaml': numbers(size)
        .map((at) => `key_${at}: 1\n`)
        .join(''),
    }),
    problemsOf: async (_, root) => (await readConfig(join(root, 'big.yaml'))).problems,
  },
};

async function secondsOf(work: Work, size: number): Promise<number> {
  const root = mkdtempSync(join(tmpdir(), 'playproof-bench-'));
  writeFiles(root, work.filesOf(size));
  const workspace = await Workspace.open({ project: root });
  try {
    const startedAt = performance.now();
    const problems = await work.problemsOf(
      { workspace, signal: unstoppable(), report: () => {} },
      root,
    );
    const refusal = problems.find(isError);
    if (refusal) throw new Error(refusal.message);
    return (performance.now() - startedAt) / 1000;
  } finally {
    await workspace.close();
    rmSync(root, { recursive: true });
  }
}

for (const [name, work] of Object.entries(WORK)) {
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    rounds.push({
      tenth: await secondsOf(work, work.size / 10),
      whole: await secondsOf(work, work.size),
    });
  }
  const tenth = median(rounds.map((round) => round.tenth));
  const whole = median(rounds.map((round) => round.whole));
  const figures = `${whole.toFixed(2)} s for ${work.size}, ${tenth.toFixed(2)} s for a tenth`;
  judge(
    `${name}: ${figures}, ${(whole / tenth).toFixed(1)}×; target ${TARGET}×`,
    whole <= TARGET * tenth,
  );
}
