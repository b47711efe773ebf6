import { toast } from 'sonner';
import { create } from 'zustand';
import type { RunStatus, RunUpdate } from '../../core/commands/runs/background-runs.ts';
import type { Finding } from '../../core/model/finding.ts';
import type { Point } from '../../core/model/geometry.ts';
import type { RunEvent } from '../../core/model/run-event.ts';
import type { Ending } from '../../core/model/run-result.ts';
import type { Hit, Miss } from '../../core/model/sighting.ts';
import { call, watch } from '../backend/client.ts';
import { useDevice } from './device.ts';
import { useEditor } from './editor.ts';
import { showTask, useLayout } from './layout.ts';
import { saveTask } from './task-files.ts';

/** The latest run, folded from its events. */
export interface RunState {
  /** Null before any run. */
  status: RunStatus | null;
  events: RunEvent[];
  findings: Finding[];
  /** The node to mark for each finding. For a timeout it is the one that never showed. */
  flagged: (string | null)[];
  ending: Ending | null;
  /** The nodes being waited for. After a failure, those that never showed. */
  awaited: string[];
  /** The node entered last. */
  current: string | null;
  /** Each node entered so far, with the nodes that it was entered from. */
  entered: ReadonlyMap<string, ReadonlySet<string | null>>;
  /** The newest hit, tap and miss. Each new one is a new object. */
  hit: Hit | null;
  tap: Point | null;
  miss: { node: string; miss: Miss } | null;
}

const NO_RUN: RunState = {
  status: null,
  events: [],
  findings: [],
  flagged: [],
  ending: null,
  awaited: [],
  current: null,
  entered: new Map(),
  hit: null,
  tap: null,
  miss: null,
};

export const useRun = create<RunState>(() => NO_RUN);

/** An agent's run may be on another device than the mirror's. */
export function isOnDevice({ status, events: [first] }: RunState, device: string | null): boolean {
  return status?.device === device || (first?.event === 'run_started' && first.device === device);
}

export function useIsRunning(): boolean {
  return useRun(({ status }) => status?.running ?? false);
}

/** Saves the open task, and runs it on the chosen device. */
export async function startRun(
  startAfter?: string,
  params?: Record<string, string>,
): Promise<void> {
  const { name } = useEditor.getState();
  const { id } = useDevice.getState();
  if (name === null || id === null || !(await saveTask())) return;
  showTask();
  useLayout.setState({ bottom: 'timeline' });
  await call('run.start', { task: name, device_id: id, start_after: startAfter, params });
}

export async function stopRun(): Promise<void> {
  await call('run.stop', {});
}

export function followRuns(): void {
  watch('run.watch', {}, ({ run, from, events }: RunUpdate) => {
    const before = useRun.getState();
    const start = from === 0 ? NO_RUN : before;
    const folded = events.reduce(fold, start);
    useRun.setState({ ...folded, status: run, events: [...start.events, ...events] });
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
    case 'node_recognized': {
      const sources = new Set(run.entered.get(event.node)).add(run.current);
      const entered = new Map(run.entered).set(event.node, sources);
      return { ...run, entered, current: event.node, awaited: [], hit: event.hit, miss: null };
    }
    case 'popup_dismissed':
      return { ...run, hit: event.hit, tap: event.hit.center };
    case 'action':
      return { ...run, tap: event.point ?? run.tap };
    case 'finding': {
      const { type, node } = event.finding;
      const isTimeout = type === 'task_failure' || type === 'unknown_popup_backoff';
      const flagged = [...run.flagged, (isTimeout ? run.awaited[0] : undefined) ?? node];
      return { ...run, findings: [...run.findings, event.finding], flagged };
    }
    case 'run_finished':
      return { ...run, ending: event, awaited: event.status === 'failed' ? run.awaited : [] };
    default:
      return run;
  }
}
