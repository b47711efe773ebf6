import {
  type DayHealth,
  fallbackRate,
  fallbacksOf,
  type NodeHealth,
  type TaskHealth,
  type TrendPoint,
  worstNodesFirst,
  worstTasksFirst,
} from '../../model/health.ts';
import { SENTINEL_TASK } from '../../model/monitor.ts';
import { type NodeStats, nodeStatsSchema } from '../../model/node-stats.ts';
import { EXPLORATION_PREFIX } from '../../model/screen-map.ts';
import { entryOf } from '../../base/maps.ts';
import type { StoredRun } from './run-index.ts';

const countersSchema = nodeStatsSchema.omit({ drift_px: true });
const COUNTERS = countersSchema.keyof().options;
const DAY_COUNTERS = [
  'direct_hits',
  'timeout_recoveries',
  'popup_assisted_hits',
  'drift_count',
] as const;

/** Sums the nodes' counters by task and by day. Tasks and nodes come worst first. */
export async function healthOf(
  runs: AsyncIterable<StoredRun>,
  options: { task?: string; trends: boolean },
): Promise<Record<string, TaskHealth>> {
  const tallies = new Map<string, TaskTally>();
  for await (const run of runs) {
    if (run.task === SENTINEL_TASK || run.task.startsWith(EXPLORATION_PREFIX)) continue;
    if (options.task !== undefined && run.task !== options.task) continue;
    entryOf(tallies, run.task, () => new TaskTally()).add(run);
  }
  const tasks = [...tallies].map(([task, tally]) => [task, tally.health(options.trends)] as const);
  return Object.fromEntries(worstTasksFirst(Object.fromEntries(tasks)));
}

class TaskTally {
  readonly #nodes = new Map<string, NodeTally>();
  readonly #days = new Map<string, DayHealth>();
  #runs = 0;

  add({ place: [date], node_stats }: StoredRun): void {
    const day = entryOf(this.#days, date, () => emptyDay(date));
    this.#runs++;
    day.runs++;
    for (const [node, stats] of Object.entries(node_stats)) {
      entryOf(this.#nodes, node, () => new NodeTally()).add(stats, date);
      for (const counter of DAY_COUNTERS) day[counter] += stats[counter];
    }
  }

  health(withTrends: boolean): TaskHealth {
    const nodes = [...this.#nodes].map(([name, node]) => [name, node.health(withTrends)] as const);
    return {
      runs: this.#runs,
      nodes: Object.fromEntries(worstNodesFirst(Object.fromEntries(nodes))),
      timeline: oldestFirst(this.#days),
    };
  }
}

class NodeTally {
  readonly #sums = countersSchema.parse({});
  readonly #drifts: number[] = [];
  readonly #days = new Map<string, TrendPoint>();
  #runs = 0;

  add(stats: NodeStats, date: string): void {
    this.#runs++;
    for (const counter of COUNTERS) this.#sums[counter] += stats[counter];
    for (const distance of stats.drift_px) this.#drifts.push(distance);

    const day = entryOf(this.#days, date, () => ({
      date,
      direct_hits: 0,
      fallbacks: 0,
      drift_count: 0,
    }));
    day.direct_hits += stats.direct_hits;
    day.fallbacks += fallbacksOf(stats);
    day.drift_count += stats.drift_count;
  }

  health(withTrend: boolean): NodeHealth {
    return {
      runs_seen: this.#runs,
      ...this.#sums,
      drift_px_samples: this.#drifts,
      fallback_rate: fallbackRate(fallbacksOf(this.#sums), this.#sums.direct_hits),
      ...(withTrend && { trend: oldestFirst(this.#days) }),
    };
  }
}

function emptyDay(date: string): DayHealth {
  return {
    date,
    runs: 0,
    direct_hits: 0,
    timeout_recoveries: 0,
    popup_assisted_hits: 0,
    drift_count: 0,
  };
}

function oldestFirst<Day extends { date: string }>(days: Map<string, Day>): Day[] {
  return [...days.values()].sort((a, b) => Number(a.date) - Number(b.date));
}
