import { toast } from 'sonner';
import { create } from 'zustand';
import type { RunStatus, RunUpdate } from '../../core/commands/runs/background-runs.ts';
import type { InputOf } from '../../core/commands/table.ts';
import type { Point } from '../../core/model/geometry.ts';
import type { Pause, RunEvent } from '../../core/model/run-event.ts';
import type { Hit, Miss } from '../../core/model/sighting.ts';
import { TimelineFold } from '../../core/model/timeline/fold-timeline.ts';
import type { Timeline } from '../../core/model/timeline/timeline.ts';
import { call, watch } from '../backend/client.ts';
import { breakpointsOfOpenTask } from './breakpoints.ts';
import { useDevice } from './device.ts';
import { useEditor } from './editor.ts';
import { showTask, useLayout } from './layout.ts';
import { saveTask } from './task-files.ts';

/** The latest run, folded from its events. */
export interface RunState {
  /** Null before any run. */
  status: RunStatus | null;
  /** Null until the run has begun. */
  timeline: Timeline | null;
  /** The nodes being waited for. After a failure, those that never showed. */
  awaited: string[];
  /** The node entered last. */
  current: string | null;
  pause: Pause | null;
  /** The newest hit, tap and miss. Each new one is a new object. */
  hit: Hit | null;
  tap: Point | null;
  miss: { node: string; miss: Miss } | null;
}

const NO_RUN: RunState = {
  status: null,
  timeline: null,
  awaited: [],
  current: null,
  pause: null,
  hit: null,
  tap: null,
  miss: null,
};

export const useRun = create<RunState>(() => NO_RUN);

/** An agent's run may be on another device than the mirror's. */
export function isOnDevice({ status, timeline }: RunState, device: string | null): boolean {
  return status?.device === device || timeline?.device === device;
}

/** During a pause, the phone and the recognisers are the user's. */
export function isPlaying({ status, pause }: RunState): boolean {
  return (status?.running ?? false) && pause === null;
}

export function useIsRunning(): boolean {
  return useRun(({ status }) => status?.running ?? false);
}

export type RunTerms = Pick<
  InputOf<'run.start'>,
  'start_after' | 'start_at' | 'only' | 'params' | 'breakpoints'
>;

/** Saves the open task, and runs it on the chosen device. */
export async function startRun(terms: RunTerms = {}): Promise<void> {
  const { name } = useEditor.getState();
  const { id } = useDevice.getState();
  if (name === null || id === null || !(await saveTask())) return;
  showTask();
  useLayout.setState({ bottom: 'timeline' });
  const breakpoints = terms.only === undefined ? breakpointsOfOpenTask() : [];
  await call('run.start', { task: name, device_id: id, breakpoints, ...terms });
}

export async function stopRun(): Promise<void> {
  await call('run.stop', {});
}

export function followRuns(): void {
  let timelineFold = new TimelineFold();
  watch('run.watch', {}, ({ run, from, events }: RunUpdate) => {
    const before = useRun.getState();
    if (from === 0) timelineFold = new TimelineFold();
    for (const event of events) timelineFold.add(event);
    const folded = events.reduce(fold, from === 0 ? NO_RUN : before);
    const timeline = events.length > 0 ? timelineFold.timeline() : folded.timeline;
    useRun.setState({ ...folded, status: run, timeline });
    const { bottom, hidden } = useLayout.getState();
    const timelineTells = bottom === 'timeline' && !hidden.bottom;
    if (run?.refusal && before.status?.running && !timelineTells) toast.error(run.refusal);
  });
}

function fold(run: RunState, event: RunEvent): RunState {
  switch (event.event) {
    case 'wait_started':
      return { ...run, awaited: event.candidates, miss: null };
    case 'miss':
      return { ...run, miss: event };
    case 'node_recognized':
      return { ...run, current: event.node, awaited: [], hit: event.hit, miss: null };
    case 'popup_dismissed':
      return { ...run, hit: event.hit, tap: event.hit.center };
    case 'action':
      return { ...run, tap: event.point ?? run.tap };
    case 'paused':
      return { ...run, pause: event, awaited: [], hit: event.hit ?? run.hit, miss: null };
    case 'resumed':
      return { ...run, pause: null };
    case 'run_finished':
      return { ...run, pause: null, awaited: event.status === 'failed' ? run.awaited : [] };
    default:
      return run;
  }
}
