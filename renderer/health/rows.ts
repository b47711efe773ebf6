import {
  isSound,
  type NodeHealth,
  type TaskHealth,
  type TrendPoint,
  worstNodesFirst,
  worstTasksFirst,
} from '../../core/model/health.ts';

const MOST_DAYS_DRAWN = 30;

export type Row = { task: string } & (
  | { kind: 'task'; health: TaskHealth; days: string[] }
  | { kind: 'node'; node: string; health: NodeHealth; days: string[] }
  | { kind: 'sound'; count: number; isOpen: boolean }
);

/** Each task, its troubled nodes, and a line that unfolds the sound ones. */
export function rowsOf(tasks: Record<string, TaskHealth>, unfolded: ReadonlySet<string>): Row[] {
  return worstTasksFirst(tasks).flatMap(([task, health]): Row[] => {
    const days = health.timeline.slice(-MOST_DAYS_DRAWN).map(({ date }) => date);
    const nodes = worstNodesFirst(health.nodes).map(
      ([node, stats]) => ({ kind: 'node', task, node, health: stats, days }) as const,
    );
    const sound = nodes.filter((row) => isSound(row.health));
    const isOpen = unfolded.has(task);
    return [
      { kind: 'task', task, health, days },
      ...nodes.filter((row) => !isSound(row.health)),
      ...(sound.length > 0 ? [{ kind: 'sound', task, count: sound.length, isOpen } as const] : []),
      ...(isOpen ? sound : []),
    ];
  });
}

export function keyOf(row: Row): string {
  return JSON.stringify([row.kind, row.task, row.kind === 'node' && row.node]);
}

/** The sum of its nodes' trends. The task's own timeline does not count BACK. */
export function trendOfTask({ nodes }: TaskHealth): TrendPoint[] {
  const days = new Map<string, TrendPoint>();
  for (const point of Object.values(nodes).flatMap(({ trend = [] }) => trend)) {
    const day = days.get(point.date);
    days.set(point.date, {
      date: point.date,
      direct_hits: point.direct_hits + (day?.direct_hits ?? 0),
      fallbacks: point.fallbacks + (day?.fallbacks ?? 0),
      drift_count: point.drift_count + (day?.drift_count ?? 0),
    });
  }
  return [...days.values()].sort((a, b) => Number(a.date) - Number(b.date));
}
