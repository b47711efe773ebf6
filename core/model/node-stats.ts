import { z } from 'zod';
import type { Arrival, RunEventBody } from './run-event.ts';

export const nodeStatsSchema = z.object({
  poll_rounds: z.number().default(0),
  direct_hits: z.number().default(0),
  popup_assisted_hits: z.number().default(0),
  back_assisted_hits: z.number().default(0),
  recovery_hits: z.number().default(0),
  timeout_recoveries: z.number().default(0),
  /** The run failed because this node did not show in time. */
  failed_waits: z.number().default(0),
  drift_count: z.number().default(0),
  drift_px: z.array(z.number()).default([]),
  wait_still_rounds: z.number().default(0),
});
export type NodeStats = z.infer<typeof nodeStatsSchema>;

const HIT_COUNTERS = {
  direct: 'direct_hits',
  popup: 'popup_assisted_hits',
  back: 'back_assisted_hits',
  recovery: 'recovery_hits',
} as const satisfies Record<Arrival, keyof NodeStats>;

export function countersOf(stats: Map<string, NodeStats>, node: string): NodeStats {
  const counters = stats.get(node) ?? nodeStatsSchema.parse({});
  stats.set(node, counters);
  return counters;
}

/** Adds one event to the counters of the nodes that it concerns. */
export function countEvent(stats: Map<string, NodeStats>, event: RunEventBody): void {
  const of = (node: string): NodeStats => countersOf(stats, node);

  switch (event.event) {
    case 'wait_ended':
      for (const [node, count] of event.attempts) of(node).poll_rounds += count;
      break;
    case 'node_recognized':
      of(event.node)[HIT_COUNTERS[event.arrival]]++;
      break;
    case 'timeout_recovery':
      of(event.node).timeout_recoveries++;
      break;
    case 'anchor_drifted':
      of(event.node).drift_count++;
      of(event.node).drift_px.push(event.drift_px);
      break;
    case 'waited_still':
      of(event.node).wait_still_rounds += event.rounds;
      break;
    default:
  }
}
