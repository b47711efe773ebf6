import { z } from 'zod';
import { type NodeStats, nodeStatsSchema } from './node-stats.ts';

const trendPointSchema = z.object({
  date: z.string(),
  direct_hits: z.number(),
  fallbacks: z.number(),
  drift_count: z.number(),
});
export type TrendPoint = z.infer<typeof trendPointSchema>;

const nodeHealthSchema = nodeStatsSchema.omit({ drift_px: true }).extend({
  runs_seen: z.number(),
  drift_px_samples: z.array(z.number()),
  fallback_rate: z.number(),
  /** The days on which the node was awaited, oldest first. Only where trends were asked for. */
  trend: z.array(trendPointSchema).optional(),
});
export type NodeHealth = z.infer<typeof nodeHealthSchema>;

const dayHealthSchema = z.object({
  /** The name of the day's folder, `YYYYMMDD`. */
  date: z.string(),
  runs: z.number(),
  direct_hits: z.number(),
  timeout_recoveries: z.number(),
  popup_assisted_hits: z.number(),
  drift_count: z.number(),
});
export type DayHealth = z.infer<typeof dayHealthSchema>;

export const taskHealthSchema = z.object({
  runs: z.number(),
  nodes: z.record(z.string(), nodeHealthSchema),
  timeline: z.array(dayHealthSchema),
});
export type TaskHealth = z.infer<typeof taskHealthSchema>;

type Counters = Omit<NodeStats, 'drift_px'>;

/** How often a node was not simply there: it timed out, or showed after a popup or BACK. */
export function fallbacksOf(counters: Counters): number {
  return counters.timeout_recoveries + counters.popup_assisted_hits + counters.back_assisted_hits;
}

export function fallbackRate(fallbacks: number, directHits: number): number {
  return fallbacks === 0 ? 0 : Math.round((1000 * fallbacks) / (fallbacks + directHits)) / 1000;
}

function totalOf({ nodes }: TaskHealth, count: (node: NodeHealth) => number): number {
  return Object.values(nodes).reduce((sum, node) => sum + count(node), 0);
}

export function taskFallbackRate(task: TaskHealth): number {
  const directHits = totalOf(task, (node) => node.direct_hits);
  return fallbackRate(totalOf(task, fallbacksOf), directHits);
}

export function isSound(counters: Counters): boolean {
  return fallbacksOf(counters) + counters.drift_count + counters.failed_waits === 0;
}

/** A popup that the task declares is expected. A timeout or a BACK is not. */
function timeoutsOf(counters: Counters): number {
  return counters.timeout_recoveries + counters.back_assisted_hits;
}

function timeoutRate(counters: Counters): number {
  return fallbackRate(timeoutsOf(counters), counters.direct_hits + counters.popup_assisted_hits);
}

/** Orders by failed runs, then timeouts, then drifts, and only then popups. */
export function byTrouble(a: Counters, b: Counters): number {
  const rate = (each: Counters): number => fallbackRate(fallbacksOf(each), each.direct_hits);
  return (
    b.failed_waits - a.failed_waits ||
    timeoutRate(b) - timeoutRate(a) ||
    timeoutsOf(b) - timeoutsOf(a) ||
    b.drift_count - a.drift_count ||
    rate(b) - rate(a) ||
    fallbacksOf(b) - fallbacksOf(a)
  );
}

/** An object cannot be trusted with the order: it puts names such as "2" first. */
export function worstNodesFirst(nodes: TaskHealth['nodes']): [string, NodeHealth][] {
  return Object.entries(nodes).sort(
    ([aName, a], [bName, b]) => byTrouble(a, b) || aName.localeCompare(bName),
  );
}

export function worstTasksFirst(tasks: Record<string, TaskHealth>): [string, TaskHealth][] {
  const failures = (task: TaskHealth): number => totalOf(task, (node) => node.failed_waits);
  const timeouts = (task: TaskHealth): number => totalOf(task, timeoutsOf) / task.runs;
  return Object.entries(tasks).sort(
    ([aName, a], [bName, b]) =>
      failures(b) - failures(a) ||
      timeouts(b) - timeouts(a) ||
      taskFallbackRate(b) - taskFallbackRate(a) ||
      aName.localeCompare(bName),
  );
}
