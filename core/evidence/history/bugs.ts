import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { z } from 'zod';
import { type Bug, BUG_GROUPS, bugSchema, groupOf } from '../../model/bug.ts';
import {
  isAtLeast,
  isIncident,
  SEVERITIES,
  severitySchema,
  worstFirst,
} from '../../model/finding.ts';
import { appBuildSchema } from '../../model/run-result.ts';
import { REPORT_PAGE, runFileUrl } from '../run-folder.ts';
import { type Occurrence, type Standing, standingIn } from './bug-state.ts';
import { type Build, Builds, buildsUpTo } from './builds.ts';
import { entryOf } from '../../base/maps.ts';
import type { FindingDigest } from './run-digest.ts';
import type { RunIndex } from './run-index.ts';
import { firstOfLastDays } from './run-places.ts';

/** After this many runs, the host gets a turn for its other work. */
const RUNS_PER_TURN = 500;

/** The filters choose among the rows. They change no row's state or counts. */
export const bugQuerySchema = z.strictObject({
  /** A version's name or code. The newest of each app by default. */
  build: z.string().optional(),
  task: z.string().optional(),
  device: z.string().optional(),
  days: z.int().min(1).optional(),
  /** At least this severe. */
  severity: severitySchema.optional(),
  /** Only what is new in the build, or back again. */
  new: z.boolean().default(false),
  /** Also device problems, and the crashes of other processes. */
  all: z.boolean().default(false),
});
type BugQuery = z.infer<typeof bugQuerySchema>;

export const bugListSchema = z.object({
  findings: z.array(bugSchema),
  /** How many more rows `all` would give. */
  hidden: z.number(),
  /** How many runs are known, whatever the filters. */
  runs: z.number(),
  /** Every build that was run, each app's newest first. States are about the `chosen` ones. */
  builds: z.array(appBuildSchema.extend({ runs: z.number(), chosen: z.boolean() })),
});
export type BugList = z.infer<typeof bugListSchema>;

/** One row for each fingerprint, across runs, devices and builds. */
export async function listBugs(
  index: RunIndex,
  query: BugQuery,
  now: Date,
  signal: AbortSignal,
): Promise<BugList> {
  const { byFingerprint, byApp, runs } = await gather(index, signal);
  const chosen = buildsUpTo(byApp, query.build);
  const isWanted = occurrenceFilter(query, now);

  const bugs: Bug[] = [];
  for (const occurrences of byFingerprint.values()) {
    await nextTurn(undefined, { signal });
    const latest = occurrences.at(-1);
    const standing = occurrences.some(isWanted) && standingOf(occurrences, chosen, query);
    if (!latest || !standing) continue;
    const linkable = query.build === undefined ? occurrences : within(chosen, occurrences);
    const report = latestReportOf(linkable, index.findingsFolder);
    const bug = describe(latest.finding, occurrences, standing, report);
    if (matches(bug, query)) bugs.push(bug);
  }

  const findings = bugs.filter(({ about }) => query.all || about === 'game').sort(byUrgency);
  const builds = [...byApp.values()].flatMap((each) => each.toReversed());
  return {
    findings,
    hidden: bugs.length - findings.length,
    runs,
    builds: builds.map((build) => ({
      ...build.app,
      runs: build.runs,
      chosen: chosen.get(build.app.package)?.at(-1) === build,
    })),
  };
}

interface Gathered {
  /** Each list is oldest first. */
  byFingerprint: Map<string, Occurrence[]>;
  byApp: Map<string, Build[]>;
  runs: number;
}

async function gather(index: RunIndex, signal: AbortSignal): Promise<Gathered> {
  const runs = (await index.everKnown(signal))
    .map((run) => ({ run, at: Date.parse(run.started_at) || 0 }))
    .sort((a, b) => a.at - b.at);
  const builds = new Builds();
  const byFingerprint = new Map<string, Occurrence[]>();
  for (const [position, { run, at }] of runs.entries()) {
    if (position % RUNS_PER_TURN === 0) await nextTurn(undefined, { signal });
    const build = builds.add(run, at);
    for (const finding of run.findings) {
      entryOf(byFingerprint, finding.fingerprint, () => []).push({ finding, run, at, build });
    }
  }
  return { byFingerprint, byApp: builds.rankByApp(), runs: runs.length };
}

/** A bug that several apps have shown is judged in the one that showed it last. */
function standingOf(
  occurrences: Occurrence[],
  chosen: Map<string, Build[]>,
  query: BugQuery,
): Standing | undefined {
  const build = occurrences.findLast(
    (each) => each.build && chosen.has(each.build.app.package),
  )?.build;
  if (build) return standingIn(chosen.get(build.app.package) ?? [], occurrences);
  if (query.build !== undefined) return undefined;
  return { state: 'unknown_build', build: null, gone_since: null };
}

function describe(
  { fingerprint, type, node, message, time }: FindingDigest,
  occurrences: Occurrence[],
  standing: Standing,
  latest_report: Bug['latest_report'],
): Bug {
  const findings = occurrences.map(({ finding }) => finding);
  const runs = distinct(occurrences.map(({ run }) => run));
  const builds = distinct(occurrences.flatMap(({ build }) => build ?? []));
  const severities = new Set(findings.map(({ severity }) => severity));
  const severity = SEVERITIES.findLast((each) => severities.has(each)) ?? 'info';

  return {
    fingerprint,
    type,
    severity,
    node,
    message,
    about: subjectOf(findings),
    ...standing,
    count: findings.length,
    runs: runs.length,
    devices: distinct(runs.map(({ device }) => device)).sort(),
    tasks: distinct(runs.map(({ task }) => task)).sort(),
    builds: builds.sort((a, b) => a.rank - b.rank).map(({ app }) => app),
    first_seen: findings[0]?.time ?? time,
    last_seen: time,
    latest_report,
  };
}

/** A crash is only noted, as info, where it was not the game's. */
function subjectOf(findings: FindingDigest[]): Bug['about'] {
  if (findings.every(({ cause }) => cause === 'device')) return 'device';
  const isOthers = findings.every((each) => each.severity === 'info' && isIncident(each));
  return isOthers ? 'other_process' : 'game';
}

/** Those in the chosen builds and earlier ones, by build and then by time. */
function within(chosen: Map<string, Build[]>, occurrences: Occurrence[]): Occurrence[] {
  return occurrences
    .filter(({ build }) => build && chosen.get(build.app.package)?.includes(build))
    .sort((a, b) => (a.build?.rank ?? 0) - (b.build?.rank ?? 0));
}

function latestReportOf(occurrences: Occurrence[], findingsFolder: string): Bug['latest_report'] {
  for (const { run, finding } of occurrences.toReversed()) {
    if (!('place' in run)) continue;
    const parts = [...run.place, REPORT_PAGE];
    return { path: join(findingsFolder, ...parts), url: runFileUrl(parts), seq: finding.seq };
  }
  return null;
}

function occurrenceFilter(
  { task, device, days }: BugQuery,
  now: Date,
): (each: Occurrence) => boolean {
  const firstDay = firstOfLastDays(now, days);
  return ({ run }) =>
    (task === undefined || run.task === task) &&
    (device === undefined || run.device === device) &&
    // A folder's path begins with its day.
    run.folder >= firstDay;
}

function matches({ severity, state }: Bug, query: BugQuery): boolean {
  if (query.new && state !== 'new' && state !== 'back') return false;
  return isAtLeast(severity, query.severity ?? 'info');
}

function byUrgency(a: Bug, b: Bug): number {
  return (
    BUG_GROUPS.indexOf(groupOf(a)) - BUG_GROUPS.indexOf(groupOf(b)) ||
    Number(b.about === 'game') - Number(a.about === 'game') ||
    worstFirst(a, b) ||
    b.runs - a.runs ||
    a.fingerprint.localeCompare(b.fingerprint)
  );
}

function distinct<Item>(items: Item[]): Item[] {
  return [...new Set(items)];
}
