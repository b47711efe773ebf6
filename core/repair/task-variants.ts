import { parse } from 'node:path';
import { entryOf } from '../base/maps.ts';
import { isSecretName } from '../model/task/parameters.ts';
import type { Task } from '../model/task/task.ts';
import { invalidFile } from '../project/json-file.ts';
import type { LoadedTask } from '../project/task-store.ts';
import { PastFrames } from './past-frames.ts';
import type { Workshop } from './workshop.ts';

export type SoundTask = LoadedTask & { task: Task };

type Params = Record<string, string>;

/** Stands in for a secret that has no default. No frame was ever judged by one. */
const WITHHELD = 'withheld';

/** One task as each past run had it, since a frame is judged with the parameters of its own run. */
export interface TaskVariants {
  file: string;
  past: PastFrames;
  /** With its defaults, or else with the first parameters of a past run that make it whole. */
  usual: SoundTask;
  given(params: Params): Promise<SoundTask>;
}

export interface TaskSource {
  /** A name or a path. */
  task: string;
  /** Unsaved text, to try in place of the file's. */
  text?: string;
  /** Of a run whose frames are wanted, however old it is. */
  folder?: string;
}

/** Throws for a task with errors. */
export async function openVariants(
  { task, text, folder }: TaskSource,
  { tasks, index, signal }: Workshop,
): Promise<TaskVariants> {
  const file = tasks.find(task);
  const past = await PastFrames.of(parse(file).name, index, signal, folder);
  const read = (params: Params): Promise<LoadedTask> =>
    text === undefined ? tasks.load(file, params) : tasks.loadText(file, text, params);
  const { declared, problems } = await read({});
  const withheld = Object.keys(declared).filter(
    (name) => isSecretName(name) && declared[name] === '',
  );

  const loaded = new Map<string, Promise<LoadedTask>>();
  async function load(params: Params): Promise<SoundTask | undefined> {
    const known = Object.entries(params).filter(([name]) => Object.hasOwn(declared, name));
    const all = Object.fromEntries([
      ...withheld.map((name) => [name, WITHHELD] as const),
      ...known,
    ]);
    const variant = await entryOf(loaded, JSON.stringify(all), () => read(all));
    return variant.task && { ...variant, task: variant.task };
  }

  for (const params of [{}, ...past.all.map((frame) => frame.params)]) {
    const usual = await load(params);
    if (usual) return { file, past, usual, given: async (own) => (await load(own)) ?? usual };
  }
  throw invalidFile(problems);
}
