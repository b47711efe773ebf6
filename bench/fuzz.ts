import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { installedPath } from '../core/base/installation.ts';
import { type Failure, fuzzErrors, fuzzFields, fuzzGrowth } from './fuzz/fuzzer.ts';
import { allTargets } from './fuzz/targets.ts';
import { judge } from './support/figures.ts';

// Feeds each parser edited and stretched copies of valid input. docs/limits.md has the method.

const SEED = Number(process.env.FUZZ_SEED ?? 1);
const SECONDS_EACH = Number(process.env.FUZZ_SECONDS ?? 4);
const ONLY = new RegExp(process.env.FUZZ_ONLY ?? '');
const HANG_MS = 1000 * SECONDS_EACH + 60_000;

type Message = { begins: string } | { line: string; hasFailed: boolean };

function row(name: string, ...figures: (string | number)[]): string {
  return name.padEnd(20) + figures.map((figure) => String(figure).padStart(11)).join('');
}

function keep({ input, reason }: Failure, name: string): string {
  const folder = installedPath('outputs', 'fuzz');
  const file = join(folder, name.replace(/\W+/g, '-'));
  mkdirSync(folder, { recursive: true });
  writeFileSync(file, input);
  return `\n  ${file}\n  ${reason.split('\n').slice(0, 5).join('\n')}`;
}

async function fuzzAll(folder: string, tell: (message: Message) => void): Promise<void> {
  const effort = { seed: SEED, ms: (1000 * SECONDS_EACH) / 2 };
  for (const target of (await allTargets(folder)).filter(({ name }) => ONLY.test(name))) {
    tell({ begins: target.name });
    const edited = await fuzzErrors(target, effort);
    const stretched = await fuzzGrowth(target, effort);
    const swept = await fuzzFields(target);
    const failures = Object.entries({ edited, stretched, swept }).flatMap(([kind, { failure }]) =>
      failure ? keep(failure, `${target.name} ${kind}`) : [],
    );
    const { ms, bytes } =
      edited.slowest.ms > stretched.slowest.ms ? edited.slowest : stretched.slowest;
    const share = `${Math.round((100 * edited.accepted) / edited.tried)}%`;
    const figures = row(
      target.name,
      edited.tried,
      share,
      stretched.tried,
      swept.tried,
      `${ms.toFixed(0)} ms`,
      `${bytes} B`,
    );
    tell({ line: figures + failures.join(''), hasFailed: failures.length > 0 });
  }
}

/** The parsers run on a worker, since one that hangs could not be stopped from its own thread. */
async function supervise(folder: string): Promise<boolean> {
  const worker = new Worker(new URL(import.meta.url), { workerData: folder });
  let hasFailed = false;
  let watchdog: NodeJS.Timeout | undefined;
  worker.on('message', (message: Message) => {
    clearTimeout(watchdog);
    if ('line' in message) {
      console.log(message.line);
      hasFailed ||= message.hasFailed;
      return;
    }
    watchdog = setTimeout(() => {
      console.log(`${message.begins} hangs.`);
      void worker.terminate();
    }, HANG_MS);
  });
  worker.on('error', (error) => console.error(error));
  const code = await new Promise((resolve) => worker.once('exit', resolve));
  clearTimeout(watchdog);
  return code === 0 && !hasFailed;
}

if (isMainThread) {
  console.log(
    row(`Seed ${SEED}`, 'edited', 'accepted', 'stretched', 'swept', 'slowest', 'its size'),
  );
  const folder = mkdtempSync(join(tmpdir(), 'playproof-fuzz-'));
  const isClean = await supervise(folder).finally(() => rmSync(folder, { recursive: true }));
  judge('Only clean errors, no hang, and linear cost', isClean);
} else {
  await fuzzAll(String(workerData), (message) => parentPort?.postMessage(message));
}
