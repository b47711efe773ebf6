import { basename, dirname, join } from 'node:path';
import { PlayproofError } from '../base/errors.ts';
import { openTimeline } from '../evidence/timeline/stored-timeline.ts';
import type { Diagnosis } from '../model/diagnosis.ts';
import { sameJson } from '../model/json-value.ts';
import { didYouMean } from '../model/suggest.ts';
import { progressAt } from '../model/timeline/playhead.ts';
import type { PastFrame, PastFrames } from './past-frames.ts';
import type { Workshop } from './workshop.ts';

export interface MissRequest {
  task: string;
  /** By default, the node that the run ended on, or else the last that it missed. */
  node?: string;
  /** A run's folder. By default the task's last run, or the last that missed `node`. */
  folder?: string;
}

export interface FoundMiss {
  run: string;
  diagnosis: Diagnosis;
  /** Undefined where none was kept, or it is gone. */
  frame: PastFrame | undefined;
}

/** A miss just as its run explained it. */
export async function findMiss(
  { task, node, folder: named }: MissRequest,
  past: PastFrames,
  workshop: Workshop,
): Promise<FoundMiss> {
  const folder =
    named ??
    (node === undefined
      ? await lastRunOf(task, past, workshop)
      : past.ofNode(node).find(({ diagnosis }) => diagnosis)?.folder);
  const subject = node === undefined ? 'any node' : `'${node}'`;
  if (folder === undefined) {
    const hint =
      didYouMean(
        node ?? '',
        past.nodes.filter((each) => each !== node),
      ) || ' Run it first.';
    throw new PlayproofError(
      'bad-argument',
      `No past run of "${task}" has a frame that missed ${subject}.${hint}`,
    );
  }

  const { timeline } = await openTimeline(folder);
  if (timeline.task !== task) {
    throw new PlayproofError(
      'bad-argument',
      `The run ${timeline.run_id} is of "${timeline.task}", not of "${task}".`,
    );
  }
  const { misses, failed } = progressAt(timeline);
  const everMissed = timeline.moments.flatMap(({ diagnoses = [] }) => diagnoses);
  const lasting = [...misses.values()].map(({ diagnosis }) => diagnosis);
  const diagnosis =
    node === undefined
      ? (lasting.find((each) => failed.has(each.node)) ?? lasting.at(-1))
      : everMissed.findLast((each) => each.node === node);
  if (!diagnosis && timeline.task_version === undefined) {
    const message = `The run ${timeline.run_id} is from before misses were explained. Run "${task}" again.`;
    throw new PlayproofError('bad-argument', message);
  }
  if (!diagnosis) {
    const message = `The run ${timeline.run_id} of "${task}" did not end with ${subject} missed, so there is nothing to repair.`;
    throw new PlayproofError('bad-argument', message);
  }
  const frame = past
    .ofNode(diagnosis.node)
    .findLast((each) => each.folder === folder && sameJson(each.diagnosis, diagnosis));
  return { run: timeline.folder, diagnosis, frame };
}

/** A run that has not ended has frames and no report. One that failed at once has only a report. */
async function lastRunOf(
  task: string,
  past: PastFrames,
  { index, signal }: Workshop,
): Promise<string | undefined> {
  const framed = past.all[0]?.folder;
  const timeOf = (folder: string): string => basename(dirname(dirname(folder))) + basename(folder);
  for await (const run of index.stored(signal)) {
    const folder = join(index.findingsFolder, ...run.place);
    if (framed !== undefined && timeOf(folder) <= timeOf(framed)) break;
    if (run.task === task) return folder;
  }
  return framed;
}
