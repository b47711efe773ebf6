import { goToTask } from '../library/go-to-task.ts';
import { seekToMoment, usePlayback } from '../state/playback.ts';
import { useProject } from '../state/project.ts';
import { attempt } from '../ui/attempt.ts';

/** Moves the playhead to a moment, and selects its node where the project still has the task. */
export function goToMoment(index: number): void {
  seekToMoment(index);
  showOnCanvas(usePlayback.getState().timeline?.moments[index]?.node ?? null);
}

export function showOnCanvas(node: string | null): void {
  const task = usePlayback.getState().timeline?.task;
  if (task !== undefined && useProject.getState().tasks?.includes(task))
    attempt(goToTask(task, node));
}
