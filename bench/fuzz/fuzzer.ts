import fc from 'fast-check';
import { PlayproofError } from '../../core/base/errors.ts';
import { choice, editsOf, mutated, pick, tokensOf, valuesIn, withExtremes } from './mutations.ts';
import { stretched, stretches } from './stretching.ts';
import type { Target } from './target.ts';

const STRETCHED_BYTES = [2000, 8000, 32_000, 128_000];
/** For four times the input. Linear cost gives 4, and quadratic 16. */
const MOST_GROWTH = 9;
/** From this size on, input is stretched further only while the growth is suspect. */
const ALWAYS_BYTES = 32_000;
const SUSPECT_GROWTH = 5;
/** Below this, a ratio of times is noise. */
const TELLING_MS = 15;
const REMEASUREMENTS = 3;

/** It ends after `runs` inputs or `ms`, whichever comes first. */
export interface Effort {
  seed: number;
  runs?: number;
  ms?: number;
}

export interface Failure {
  input: Buffer;
  reason: string;
}

export interface Tally {
  tried: number;
  accepted: number;
  slowest: { ms: number; bytes: number };
  failure?: Failure;
}

interface Reading {
  isAccepted: boolean;
  ms: number;
}

/** Its time is the processor's, which other programs do not add to, or the clock's if that is less. */
async function read(target: Target, text: string): Promise<Reading> {
  const input = Buffer.from(text, 'latin1');
  const [usage, start] = [process.cpuUsage(), performance.now()];
  let isAccepted = false;
  try {
    isAccepted = await target.read(input);
  } catch (error) {
    if (!(error instanceof PlayproofError) || error.code === 'internal') throw error;
  }
  const { user, system } = process.cpuUsage(usage);
  return { isAccepted, ms: Math.min((user + system) / 1000, performance.now() - start) };
}

/** Tries inputs on a target, and keeps count. */
class Trial {
  readonly tally: Tally = { tried: 0, accepted: 0, slowest: { ms: 0, bytes: 0 } };
  readonly seeds: string[];

  constructor(private readonly target: Target) {
    this.seeds = target.seeds.map((seed) => seed.toString('latin1'));
  }

  async attempt(text: string): Promise<Reading> {
    const { tally } = this;
    tally.tried++;
    const { isAccepted, ms } = await read(this.target, text).catch((error: unknown) =>
      this.fail(text, error instanceof Error ? String(error.stack) : String(error)),
    );
    if (isAccepted) tally.accepted++;
    if (ms > tally.slowest.ms) tally.slowest = { ms, bytes: text.length };
    return { isAccepted, ms };
  }

  /** While fast-check shrinks a failure, each is smaller than the last, so the last is kept. */
  fail(text: string, reason: string): never {
    this.tally.failure = { input: Buffer.from(text, 'latin1'), reason };
    throw new Error(reason);
  }

  async run<Input>(property: fc.IAsyncProperty<Input>, effort: Effort): Promise<Tally> {
    const { seed, runs = Number.MAX_SAFE_INTEGER, ms } = effort;
    const limits = { seed, numRuns: runs, skipAllAfterTimeLimit: ms, maxSkipsPerRun: 0 };
    const { errorInstance } = await fc.check(property, limits);
    if (errorInstance && !this.tally.failure)
      throw new Error('The fuzzer failed.', { cause: errorInstance });
    return this.tally;
  }
}

/** Looks for input, a few edits away from a seed, that makes the target throw what it may not. */
export function fuzzErrors(target: Target, effort: Effort): Promise<Tally> {
  const trial = new Trial(target);
  const { seeds } = trial;
  const words = [...new Set([...(target.words ?? []), ...seeds.flatMap(tokensOf)])];
  const isJson = seeds.every((seed) => valuesIn(seed).some(({ type }) => type === 'property'));
  const property = fc.asyncProperty(choice, editsOf(isJson), async (seed, edits) => {
    await trial.attempt(mutated(pick(seeds, seed) ?? '', edits, words));
  });
  return trial.run(property, effort);
}

/** Tries extremes in every field of the seeds, as chance can miss the one field that matters. */
export async function fuzzFields(target: Target): Promise<Tally> {
  const trial = new Trial(target);
  for (const text of trial.seeds.flatMap(withExtremes)) {
    // The tally keeps the failure.
    await trial.attempt(text).catch(() => {});
  }
  return trial.tally;
}

/** Looks for a part of a seed that, repeated, makes the target's time grow faster than its input. */
export function fuzzGrowth(target: Target, effort: Effort): Promise<Tally> {
  const trial = new Trial(target);
  const isTooSteep = (less: number, more: number): boolean =>
    more > TELLING_MS && more > MOST_GROWTH * less;

  /** The garbage collector can slow any one reading, so the best of several counts. */
  const bestTime = async (text: string): Promise<number> => {
    let best = Infinity;
    for (let turn = 0; turn < REMEASUREMENTS; turn++)
      best = Math.min(best, (await read(target, text)).ms);
    return best;
  };

  const property = fc.asyncProperty(fc.noShrink(stretches), async (stretch) => {
    let previous: (Reading & { text: string }) | undefined;
    for (const bytes of STRETCHED_BYTES) {
      const text = stretched(trial.seeds, stretch, bytes);
      const { isAccepted, ms } = await trial.attempt(text);
      if (bytes >= ALWAYS_BYTES && previous && ms < SUSPECT_GROWTH * previous.ms) return;
      // Input that is refused costs less than input that is not, whatever its size.
      if (previous?.isAccepted === isAccepted && isTooSteep(previous.ms, ms)) {
        const [less, more] = [await bestTime(previous.text), await bestTime(text)];
        const reason = `Four times the input takes ${more.toFixed(0)} ms, after ${less.toFixed(1)} ms.`;
        if (isTooSteep(less, more)) trial.fail(text, reason);
      }
      previous = { text, isAccepted, ms };
    }
  });
  return trial.run(property, effort);
}
