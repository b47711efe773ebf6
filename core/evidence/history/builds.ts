import { PlayproofError } from '../../base/errors.ts';
import { versionOf } from '../../model/bug.ts';
import { SENTINEL_TASK } from '../../model/monitor.ts';
import type { AppBuild } from '../../model/run-result.ts';
import { entryOf } from '../../base/maps.ts';
import type { FindingDigest, RunDigest } from './run-digest.ts';

const BUILDS_NAMED = 8;

/** When the latest run of a task began that got this far. */
interface Reach {
  /** Past its first node. */
  start: number;
  end: number;
  nodes: Map<string, number>;
}

/** One version of one app, and how far each task has got on it. */
export class Build {
  /** Its place among the builds of its app, from 0 for the oldest. */
  rank = 0;
  runs = 0;
  firstRunAt = Infinity;
  readonly #reach = new Map<string, Reach>();

  constructor(readonly app: AppBuild) {}

  add({ task, status, passed }: RunDigest, startedAt: number): void {
    this.runs++;
    this.firstRunAt = Math.min(this.firstRunAt, startedAt);
    // A sentinel plays nothing, so it retests nothing.
    if (task === SENTINEL_TASK || (status !== 'completed' && passed.length === 0)) return;
    const reach = entryOf(this.#reach, task, () => ({ start: 0, end: 0, nodes: new Map() }));
    reach.start = Math.max(reach.start, startedAt);
    if (status === 'completed') reach.end = Math.max(reach.end, startedAt);
    for (const node of passed)
      reach.nodes.set(node, Math.max(reach.nodes.get(node) ?? 0, startedAt));
  }

  /** When `task` last ran here far enough to have shown the finding. 0 if it never has. */
  testedAt(task: string, { type, after }: FindingDigest): number {
    const reach = this.#reach.get(task);
    if (!reach) return 0;
    // A budget can be broken at any point of a run.
    if (type === 'budget_exceeded') return reach.end;
    return after === null ? reach.start : (reach.nodes.get(after) ?? 0);
  }
}

/** The builds that runs were made on. */
export class Builds {
  readonly #byKey = new Map<string, Build>();

  /** Returns the run's build, or nothing where the run does not say. */
  add(run: RunDigest, startedAt: number): Build | undefined {
    const { app } = run;
    if (!app || versionOf(app) === '') return undefined;
    const build = entryOf(this.#byKey, `${app.package} ${versionOf(app)}`, () => new Build(app));
    build.add(run, startedAt);
    return build;
  }

  /** Each app's builds, oldest first: by version code if all have one, then by their first run. */
  rankByApp(): Map<string, Build[]> {
    const byApp = new Map<string, Build[]>();
    for (const build of this.#byKey.values())
      entryOf(byApp, build.app.package, () => []).push(build);
    for (const builds of byApp.values()) {
      const haveCodes = builds.every(({ app }) => app.version_code !== null);
      const codeOf = ({ app }: Build): number => (haveCodes ? (app.version_code ?? 0) : 0);
      builds.sort((a, b) => codeOf(a) - codeOf(b) || a.firstRunAt - b.firstRunAt);
      builds.forEach((build, rank) => (build.rank = rank));
    }
    return byApp;
  }
}

/** Each app's builds up to its newest, or up to the one named. Apps without that one are left out. */
export function buildsUpTo(byApp: Map<string, Build[]>, wanted?: string): Map<string, Build[]> {
  if (wanted === undefined) return byApp;
  const chosen = new Map<string, Build[]>();
  for (const [name, builds] of byApp) {
    const last = builds.findLastIndex(({ app }) =>
      [versionOf(app), app.version_name, app.version_code?.toString()].includes(wanted),
    );
    if (last >= 0) chosen.set(name, builds.slice(0, last + 1));
  }
  if (chosen.size > 0) return chosen;

  const newest = [...byApp.values()].flatMap((builds) => builds.slice(-BUILDS_NAMED).reverse());
  const known = newest.map(({ app }) => versionOf(app)).join(', ');
  const remedy = known ? `The newest are ${known}.` : 'No run has recorded its build yet.';
  throw new PlayproofError('bad-argument', `No run was made on build "${wanted}". ${remedy}`);
}
