import { secondsTaken } from '../../model/verdict.ts';
import type { RunIndex } from './run-index.ts';

const MOST_RUNS_READ = 2000;

/** How many seconds each of these tasks took when it last completed. */
export async function usualLengths(
  tasks: string[],
  index: RunIndex,
  signal: AbortSignal,
): Promise<Map<string, number>> {
  const wanted = new Set(tasks);
  const lengths = new Map<string, number>();
  let read = 0;
  for await (const run of index.stored(signal)) {
    if (run.status === 'completed' && wanted.delete(run.task))
      lengths.set(run.task, secondsTaken(run));
    if (wanted.size === 0 || ++read === MOST_RUNS_READ) break;
  }
  return lengths;
}
