import type { Bug } from '../../model/bug.ts';
import type { Build } from './builds.ts';
import type { FindingDigest, RunDigest } from './run-digest.ts';
import type { StoredRun } from './run-index.ts';

/** One time that a bug showed. */
export interface Occurrence {
  finding: FindingDigest;
  run: RunDigest | StoredRun;
  /** When its run began. */
  at: number;
  build: Build | undefined;
}

export type Standing = Pick<Bug, 'state' | 'build' | 'gone_since'>;

/**
 * Where a bug stands in the last of `builds`, which are one app's. Both lists are oldest first.
 * Nothing where it has shown only in later builds.
 */
export function standingIn(builds: Build[], occurrences: Occurrence[]): Standing | undefined {
  const target = builds.at(-1);
  if (!target) return undefined;
  const ranked = occurrences.flatMap((each) =>
    each.build && builds[each.build.rank] === each.build
      ? [{ ...each, rank: each.build.rank }]
      : [],
  );
  if (ranked.length === 0) return undefined;

  const earlier = ranked.filter(({ rank }) => rank < target.rank);
  const unplaced = occurrences.filter(({ build }) => !build);
  const lastRank = earlier.reduce((most, { rank }) => Math.max(most, rank), -1);
  const isClearOf = retestOf(earlier, unplaced.at(-1)?.at ?? 0);
  const clearBefore = builds.slice(lastRank + 1, -1).find(isClearOf);
  const build = target.app;

  if (earlier.length === ranked.length) {
    const state = isClearOf(target) ? 'gone' : 'not_retested';
    return { state, build, gone_since: clearBefore?.app ?? null };
  }
  if (clearBefore) return { state: 'back', build, gone_since: null };
  const wasKnown = earlier.length > 0 || unplaced.some(({ at }) => at < target.firstRunAt);
  return { state: wasKnown ? 'still' : 'new', build, gone_since: null };
}

/**
 * Whether a task that showed the bug has since run on a build far enough to show it again. A run
 * on an unknown build may have been on this one, so the retest must also be after the last of those.
 */
function retestOf(shown: Occurrence[], lastUnplacedAt: number): (build: Build) => boolean {
  const firstByPlace = new Map(
    shown.toReversed().map((each) => [JSON.stringify([each.run.task, each.finding.after]), each]),
  );
  const firsts = [...firstByPlace.values()];
  return (build) =>
    firsts.some(
      ({ run, finding, at }) => build.testedAt(run.task, finding) > Math.max(at, lastUnplacedAt),
    );
}
