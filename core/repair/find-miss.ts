import { PlayproofError } from '../base/errors.ts';
import { openTimeline } from '../evidence/timeline/stored-timeline.ts';
import type { Diagnosis } from '../model/diagnosis.ts';
import { sameJson } from '../model/json-value.ts';
import { progressAt } from '../model/timeline/playhead.ts';
import type { PastFrame, PastFrames } from './past-frames.ts';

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
): Promise<FoundMiss> {
  const frames =
    node === undefined ? past.all : past.ofNode(node).filter(({ diagnosis }) => diagnosis);
  const folder = named ?? frames[0]?.folder;
  const subject = node === undefined ? 'any node' : `'${node}'`;
  if (folder === undefined) {
    throw new PlayproofError(
      'bad-argument',
      `No past run of "${task}" has a frame that missed ${subject}. Run it first.`,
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
  if (!diagnosis) {
    const message = `The run ${timeline.run_id} of "${task}" was not left waiting for ${subject}, so there is nothing to repair.`;
    throw new PlayproofError('bad-argument', message);
  }
  const frame = past
    .ofNode(diagnosis.node)
    .findLast((each) => each.folder === folder && sameJson(each.diagnosis, diagnosis));
  return { run: timeline.folder, diagnosis, frame };
}
