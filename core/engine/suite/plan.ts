import type { Shard } from '../../model/suite/suite-result.ts';
import type { Suite } from '../../model/suite/suite.ts';
import type { Job } from './case-queue.ts';

export interface Spread {
  /** Every device plays every case. */
  each?: boolean;
  shard?: Shard;
  /** How long each task has taken before, in any unit. */
  usualLength?: ReadonlyMap<string, number>;
}

/** A case's shard, both counted from 1. By place alone, since machines that share a suite share no history. */
export function shardOf(index: number, count: number): number {
  return ((index - 1) % count) + 1;
}

/** The jobs of a suite, in the order in which to hand them out. A lab's devices are not known. */
export function planJobs(
  { cases }: Suite,
  devices: string[],
  { each, shard, usualLength }: Spread,
): Job[] {
  const own = cases
    .map((listed, place) => ({ listed, index: place + 1 }))
    .filter(({ index }) => !shard || shardOf(index, shard.count) === shard.index);
  if (each)
    return own.flatMap((job) => devices.map((onlyOn) => ({ ...job, onlyOn, attempts: [] })));

  const jobs: Job[] = own.map((job) => ({ ...job, attempts: [] }));
  if (devices.length === 1) return jobs;
  // A long case that began last would keep one device busy after all the others. An unknown one may be long.
  const lengthOf = ({ listed }: Job): number =>
    usualLength?.get(listed.task.name) ?? Number.MAX_VALUE;
  return jobs.sort((a, b) => lengthOf(b) - lengthOf(a));
}
