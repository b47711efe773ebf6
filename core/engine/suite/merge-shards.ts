import { PlayproofError } from '../../base/errors.ts';
import { sameJson } from '../../model/json-value.ts';
import { nameOfDevices, type SuiteOutcome } from '../../model/suite/suite-result.ts';
import { worstStatus } from '../../model/suite/suite-verdict.ts';
import { skipped } from './attempt.ts';
import { shardOf } from './plan.ts';
import { summarize, toSeconds } from './summarize.ts';

export type ShardOutcome = SuiteOutcome & { shard: NonNullable<SuiteOutcome['shard']> };

export interface Merged<Part> {
  outcome: SuiteOutcome;
  /** The last run of each shard. */
  used: Part[];
  /** The numbers of the shards that left no result. Their cases count as skipped. */
  missing: number[];
}

/** One outcome from those of a suite's shards. Where a shard was run again, its last run counts. */
export function mergeShards<Part extends ShardOutcome>([first, ...others]: [
  Part,
  ...Part[],
]): Merged<Part> {
  const { count, listed } = first.shard;
  const stranger = others.find(
    ({ suite, shard }) =>
      suite !== first.suite || shard.count !== count || !sameJson(shard.listed, listed),
  );
  if (stranger) {
    const describe = ({ suite, shard }: Part): string =>
      `"${suite}" of ${shard.listed.length} cases in ${shard.count} shards`;
    const message = `These are not shards of one suite: ${describe(first)}, and ${describe(stranger)}.`;
    throw new PlayproofError('bad-argument', `${message} Name only the folders of one run of it.`);
  }

  const startOf = ({ started_at }: Part): number => Date.parse(started_at);
  const byIndex = new Map(
    [first, ...others]
      .sort((a, b) => startOf(a) - startOf(b))
      .map((part) => [part.shard.index, part]),
  );
  const used = [...byIndex.values()].sort((a, b) => startOf(a) - startOf(b));
  const unplayed = listed.flatMap((name, place) =>
    byIndex.has(shardOf(place + 1, count)) ? [] : skipped(name, place + 1),
  );
  const cases = [...used.flatMap((part) => part.cases), ...unplayed].sort(
    (a, b) => a.index - b.index,
  );
  const missing = [...new Set(unplayed.map(({ index }) => shardOf(index, count)))];

  const [earliest = first] = used;
  const [latest = first] = used.toSorted((a, b) => Date.parse(b.ended_at) - Date.parse(a.ended_at));
  const duration_s = toSeconds(Date.parse(latest.ended_at) - startOf(earliest));
  const summary = summarize(cases, duration_s);
  const status = worstStatus([
    ...used.map((part) => part.status),
    missing.length > 0 ? 'unfinished' : 'done',
  ]);
  const { suite, policy, max_retries, resume_after } = first;
  const outcome = {
    ok: summary.cases_passed === summary.cases,
    status,
    suite,
    device_id: nameOfDevices(used.map(({ device_id }) => device_id)),
    policy,
    max_retries,
    resume_after,
    started_at: earliest.started_at,
    ended_at: latest.ended_at,
    duration_s,
    aborted_at: used.find((part) => part.status === status)?.aborted_at ?? null,
    cases,
    summary,
  };
  return { outcome, used, missing };
}
