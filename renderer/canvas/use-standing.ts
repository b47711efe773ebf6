import { useEditor } from '../state/editor.ts';
import { isLive, usePlayback, useProgress } from '../state/playback.ts';
import { type RunState, useRun } from '../state/run.ts';

export type Standing = 'awaited' | 'current' | 'paused' | 'passed' | 'failed';

/** Where a node of the open task stands in the run on show, at its playhead. */
export function useStanding(node: string): Standing | undefined {
  const task = useEditor(({ name }) => name);
  const isNow = usePlayback(isLive);
  const isAtPlayhead = usePlayback(({ playhead }) => playhead !== null);
  const live = useRun((run) =>
    isNow && run.status?.task === task ? activityOf(run, node) : undefined,
  );
  const recorded = useProgress((progress) => {
    if (!progress) return undefined;
    if (progress.failed.has(node)) return 'failed';
    if (isAtPlayhead && progress.failed.size === 0 && progress.current === node) return 'current';
    return progress.entered.has(node) ? 'passed' : undefined;
  });
  return live ?? recorded;
}

function activityOf(
  { status, timeline, pause, awaited, current }: RunState,
  node: string,
): Standing | undefined {
  if (!status?.running || timeline?.ending) return undefined;
  if (pause) {
    const pausedAt = pause.node === null ? pause.awaiting : [pause.node];
    return pausedAt.includes(node) ? 'paused' : undefined;
  }
  if (awaited.length > 0) return awaited.includes(node) ? 'awaited' : undefined;
  return current === node ? 'current' : undefined;
}
