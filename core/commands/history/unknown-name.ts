import type { RunDigest } from '../../evidence/history/run-digest.ts';

type Names = Pick<RunDigest, 'task' | 'device'>;

const MOST_NAMED = 12;

/** Words for a filter whose task or device no run had. They name those that runs did have. */
export function whyNoRunHas(filter: Partial<Names>, runs: Names[]): string | undefined {
  for (const kind of ['task', 'device'] as const) {
    const wanted = filter[kind];
    const known = [...new Set(runs.map((run) => run[kind]))].sort();
    if (wanted === undefined || known.length === 0 || known.includes(wanted)) continue;
    const rest = known.length > MOST_NAMED ? `, and ${known.length - MOST_NAMED} more` : '';
    return `No run had the ${kind} "${wanted}". Known: ${known.slice(0, MOST_NAMED).join(', ')}${rest}.`;
  }
  return undefined;
}
