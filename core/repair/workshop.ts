import { type Look, lookAtStill } from '../engine/look.ts';
import type { RunIndex } from '../evidence/history/run-index.ts';
import type { Task } from '../model/task/task.ts';
import type { TaskStore } from '../project/task-store.ts';
import { Vision } from '../vision/recognizer.ts';
import type { VisionAssets } from '../vision/search.ts';
import type { VisionWorkers } from '../vision/workers.ts';
import type { Still } from './past-frames.ts';

/** All that it takes to try a task on saved screens. */
export interface Workshop {
  tasks: TaskStore;
  assets: VisionAssets;
  workers: VisionWorkers;
  index: RunIndex;
  signal: AbortSignal;
}

/** With a recogniser that has no memory, as at a run's first look. */
export function lookAt(
  still: Still,
  screen: Task['screen'],
  { workers, assets, signal }: Workshop,
): Look {
  return lookAtStill(still, { recognizer: new Vision(workers, assets), screen, signal });
}
