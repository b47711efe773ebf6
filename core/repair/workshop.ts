import { type Look, lookAtStill } from '../engine/look.ts';
import type { RunIndex } from '../evidence/history/run-index.ts';
import type { Task } from '../model/task/task.ts';
import { invalidFile } from '../project/json-file.ts';
import type { LoadedTask, TaskStore } from '../project/task-store.ts';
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

export type SoundTask = LoadedTask & { task: Task };

/** One task, as each past run had it: a frame is judged with the parameters of its own run. */
export class TaskVariants {
  readonly #loaded = new Map<string, Promise<LoadedTask>>();

  private constructor(
    readonly file: string,
    readonly usual: SoundTask,
    private readonly load: (params: Record<string, string>) => Promise<LoadedTask>,
  ) {}

  /** @param text In place of the file's own. Throws for a task with errors. */
  static async open(tasks: TaskStore, name: string, text?: string): Promise<TaskVariants> {
    const file = tasks.find(name);
    const load = (params: Record<string, string>): Promise<LoadedTask> =>
      text === undefined ? tasks.load(file, params) : tasks.loadText(file, text, params);
    const usual = await load({});
    if (!usual.task) throw invalidFile(usual.problems);
    return new TaskVariants(file, { ...usual, task: usual.task }, load);
  }

  async given(params: Record<string, string>): Promise<SoundTask> {
    const declared = Object.entries(params).filter(([name]) =>
      Object.hasOwn(this.usual.task.params ?? {}, name),
    );
    if (declared.length === 0) return this.usual;
    const key = JSON.stringify(declared);
    const loading = this.#loaded.get(key) ?? this.load(Object.fromEntries(declared));
    this.#loaded.set(key, loading);
    const loaded = await loading;
    return loaded.task ? { ...loaded, task: loaded.task } : this.usual;
  }
}

/** With a recogniser that has no memory, as at a run's first look. */
export function lookAt(
  still: Still,
  screen: Task['screen'],
  { workers, assets, signal }: Workshop,
): Look {
  return lookAtStill(still, { recognizer: new Vision(workers, assets), screen, signal });
}
