import type { Diagnosis } from '../diagnosis.ts';
import type { Clip, Moment, Timeline } from './timeline.ts';

/** A time in a run, and the last moment that counts as having happened by then. -1 before any. */
export interface Playhead {
  t: number;
  index: number;
}

/** How far a run had got through its task. */
export interface Progress {
  /** The node entered last. */
  current: string | null;
  /** Each node entered, with the nodes that it was entered from. */
  entered: Map<string, Set<string | null>>;
  /** How many findings each node has. */
  findings: Map<string, number>;
  /** The nodes that ended the run. */
  failed: Set<string>;
  /** Why each node was missed, unless it has been recognised since. */
  misses: Map<string, { diagnosis: Diagnosis; moment: Moment }>;
}

export function playheadAt({ moments }: Timeline, t: number): Playhead {
  return { t, index: moments.findLastIndex((moment) => moment.t <= t) };
}

export function playheadOn({ moments }: Timeline, index: number): Playhead {
  const moment = moments[index];
  return { t: moment?.at ?? moment?.t ?? 0, index };
}

export function progressAt({ moments }: Timeline, index = Infinity): Progress {
  const progress: Progress = {
    current: null,
    entered: new Map(),
    findings: new Map(),
    failed: new Set(),
    misses: new Map(),
  };
  const { entered, findings, failed, misses } = progress;
  for (const moment of moments.slice(0, index + 1)) {
    const { kind, node, finding, diagnoses = [] } = moment;
    for (const diagnosis of diagnoses) misses.set(diagnosis.node, { diagnosis, moment });
    if (node === null) continue;
    if (kind === 'step') {
      entered.set(node, (entered.get(node) ?? new Set<string | null>()).add(progress.current));
      misses.delete(node);
      progress.current = node;
    }
    if (finding) findings.set(node, (findings.get(node) ?? 0) + 1);
    if (finding?.type !== 'task_failure') continue;
    for (const each of [{ node }, ...diagnoses]) failed.add(each.node);
  }
  return progress;
}

/** Of the clips that hold a time, the one that plays on for longest. */
export function clipAt({ clips }: Timeline, t: number): Clip | undefined {
  return clips.filter(({ from, to }) => from <= t && t <= to).sort((a, b) => b.to - a.to)[0];
}

/** The last moment up to the playhead that has a picture. */
export function picturedAt({ moments }: Timeline, { index }: Playhead): Moment | undefined {
  return moments.findLast(({ picture }, place) => place <= index && picture !== undefined);
}
