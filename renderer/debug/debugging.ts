import { create } from 'zustand';
import { call } from '../backend/client.ts';
import { breakpointsOfOpenTask, useBreakpoints } from '../state/breakpoints.ts';
import { goToNode } from '../state/editing.ts';
import { useEditor } from '../state/editor.ts';
import { showLatestRun } from '../state/playback.ts';
import { useRun } from '../state/run.ts';
import { saveTask } from '../state/task-files.ts';
import { attempt } from '../ui/attempt.ts';

/** The question about the open task that a dialog is answering. */
export type Inquiry = { kind: 'match' } | { kind: 'retest'; node?: string };

export const useInquiry = create<{ inquiry: Inquiry | null }>(() => ({ inquiry: null }));

/** The id of the running task, which a suite's case does not have. */
export function useDebuggedRun(): string | undefined {
  return useRun(({ status, timeline }) =>
    status?.running && status.suite === null && !timeline?.ending ? timeline?.run_id : undefined,
  );
}

function isOfOpenTask(): boolean {
  const { status } = useRun.getState();
  return status?.suite === null && status.running && status.task === useEditor.getState().name;
}

export async function pause(): Promise<void> {
  await call('run.pause', { run_id: useRun.getState().timeline?.run_id });
}

/** What was edited during the pause is saved, and played from here on. */
export async function resume(step: boolean): Promise<void> {
  if (isOfOpenTask() && !(await saveTask())) return;
  showLatestRun();
  await call('run.resume', { run_id: useRun.getState().timeline?.run_id, step });
}

export function followDebugging(): void {
  const showPause = (): void => {
    const { pause: now } = useRun.getState();
    const node = now?.node ?? now?.awaiting[0];
    if (node !== undefined && isOfOpenTask()) goToNode(node);
  };
  useRun.subscribe((now, before) => now.pause !== before.pause && showPause());
  // After a reload, the pause is known before its task has opened.
  useEditor.subscribe((now, before) => now.name !== before.name && showPause());
  useBreakpoints.subscribe(() => {
    const { timeline } = useRun.getState();
    if (!isOfOpenTask() || timeline?.ending) return;
    attempt(call('run.breakpoints', { run_id: timeline?.run_id, nodes: breakpointsOfOpenTask() }));
  });
}
