import { toast } from 'sonner';
import { create } from 'zustand';
import { blamesAnchor, mayBeMended } from '../../core/model/diagnosis.ts';
import type { RepairOffer } from '../../core/model/repair.ts';
import { isSecretName } from '../../core/model/task/parameters.ts';
import { progressAt } from '../../core/model/timeline/playhead.ts';
import type { Moment, Timeline } from '../../core/model/timeline/timeline.ts';
import { call } from '../backend/client.ts';
import { resume } from '../debug/debugging.ts';
import { goToTask } from '../library/go-to-task.ts';
import { useMirror } from '../mirror/mirror-state.ts';
import { showImage } from '../mirror/picture/stand-in.ts';
import { runAction } from '../state/actions.ts';
import { useEditor } from '../state/editor.ts';
import { leavePlayback } from '../state/playback.ts';
import { type RunState, startRun, useRun } from '../state/run.ts';
import { changeOnDisk, saveTask } from '../state/task-files.ts';
import { messages } from '../ui/messages.ts';

const text = messages({
  saved: [
    (file: string) => `The repair is saved in ${file}.`,
    (file: string) => `修复已保存到 ${file}。`,
  ],
  frame: ["The run's frame", '运行中的画面'],
  frameGone: ["That frame is gone from the run's folder.", '该画面已不在运行文件夹中。'],
});

export interface RepairRequest {
  task: string;
  node: string;
  run: string;
  /** Where the run told of the miss. */
  moment: Moment | undefined;
}

/** The miss that the repair dialog is open on. */
export const useRepairRequest = create<{ request: RepairRequest | null }>(() => ({
  request: null,
}));

/** The node whose anchor is the likeliest to need mending: the one that ended the run, if any did. */
export function mendableNode(timeline: Timeline): string | undefined {
  const { misses, failed } = progressAt(timeline);
  const lasting = [...misses.values()].map(({ diagnosis }) => diagnosis).reverse();
  const outdated = lasting.filter(({ cause }) => blamesAnchor(cause));
  const doubtful = lasting.filter(({ cause }) => mayBeMended(cause));
  const fatal = [...outdated, ...doubtful].find(({ node }) => failed.has(node));
  return (fatal ?? outdated[0])?.node;
}

/** Repairs are made to the file, so what is unsaved is saved first. */
export async function openRepairs(timeline: Timeline, node: string): Promise<void> {
  const { task, folder: run, moments } = timeline;
  await goToTask(task, node);
  if (!(await saveTask())) return;
  const moment = moments.findLast(({ diagnoses }) => diagnoses?.some((each) => each.node === node));
  useRepairRequest.setState({ request: { task, node, run, moment } });
}

export function closeRepairs(): void {
  useRepairRequest.setState({ request: null });
}

export function isPausedIn({ pause, timeline }: RunState, run: string): boolean {
  return pause !== null && timeline?.folder === run;
}

/** With `goesOn`, it then continues the run if that is paused, or else starts the task again. */
export async function saveRepair(
  offer: RepairOffer,
  { kind, file }: RepairOffer['repairs'][number],
  goesOn: boolean,
): Promise<void> {
  const { task, run, params, diagnosis } = offer;
  await changeOnDisk(() => call('repair.apply', { task, run, node: diagnosis.node, kind }));
  closeRepairs();
  toast.success(text.saved(file));
  if (!goesOn) return;
  if (isPausedIn(useRun.getState(), run)) return resume(false);
  // A run keeps none of its secrets, so they are asked for again.
  const declared = Object.keys(useEditor.getState().view.written?.params ?? {});
  return declared.some(isSecretName) ? runAction('run.parameters') : startRun({ params });
}

/** Lets a run's frame stand in for the device, to pick an anchor from. */
export async function pickFromFrame(url: string): Promise<void> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(text.frameGone);
  await showImage(await response.blob(), text.frame);
  useMirror.setState({ mode: 'pick' });
  closeRepairs();
  leavePlayback();
}
