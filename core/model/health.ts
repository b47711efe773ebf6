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

export function taskFallbackRate({ nodes }: TaskHealth): number {
  const total = (count: (node: NodeHealth) => number): number =>
    Object.values(nodes).reduce((sum, node) => sum + count(node), 0);
  const directHits = total((node) => node.direct_hits);
  return fallbackRate(total(fallbacksOf), directHits);
}

export function isSound(node: NodeHealth): boolean {
  return fallbacksOf(node) === 0 && node.drift_count === 0;
}

/** An object cannot be trusted with the order: it puts names such as "2" first. */
export function worstNodesFirst(nodes: TaskHealth['nodes']): [string, NodeHealth][] {
  return Object.entries(nodes).sort(
    ([aName, a], [bName, b]) =>
      b.fallback_rate - a.fallback_rate ||
      fallbacksOf(b) - fallbacksOf(a) ||
      b.drift_count - a.drift_count ||
      aName.localeCompare(bName),
  );
}

export function worstTasksFirst(tasks: Record<string, TaskHealth>): [string, TaskHealth][] {
  return Object.entries(tasks).sort(
    ([aName, a], [bName, b]) =>
      taskFallbackRate(b) - taskFallbackRate(a) || aName.localeCompare(bName),
  );
}
