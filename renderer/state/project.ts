import { create } from 'zustand';
import { call, watch } from '../backend/client.ts';
import { attempt } from '../ui/attempt.ts';
import { chooseDevice, useDevice } from './device.ts';
import { useEditor } from './editor.ts';
import { openTask, reloadTask } from './task-files.ts';

export interface ProjectState {
  /** Null until the backend has answered. */
  tasks: string[] | null;
  /** Those of them that are recipes. */
  recipes: string[];
  /** Each counts up when its files change. Use one as a dependency, to fetch again. */
  revisions: { tasks: number; templates: number; runs: number };
}

export const useProject = create<ProjectState>(() => ({
  tasks: null,
  recipes: [],
  revisions: { tasks: 0, templates: 0, runs: 0 },
}));

export function followProject(): void {
  watch('project.watch', {}, ({ tasks, recipes, changed }) => {
    const { tasks: known, revisions } = useProject.getState();
    // The first update after a reconnection names no change, though anything may have changed.
    const next = (kind: keyof typeof revisions): number =>
      revisions[kind] + Number(changed === kind || (changed === null && known !== null));
    useProject.setState({
      tasks,
      recipes,
      revisions: { tasks: next('tasks'), templates: next('templates'), runs: next('runs') },
    });
    if (known === null) attempt(resume(tasks));
    else if (changed !== 'runs') attempt(reloadTask(tasks));
  });
}

/** Opens the task and the device that were last in use in this project. */
async function resume(tasks: string[]): Promise<void> {
  const { root, device } = await call('project.info', {});
  const keys = { task: `playproof.task:${root}`, device: `playproof.device:${root}` };
  useEditor.subscribe(({ name }, before) => {
    if (name !== null && name !== before.name) localStorage.setItem(keys.task, name);
  });
  useDevice.subscribe(({ id }, before) => {
    if (id !== null && id !== before.id) localStorage.setItem(keys.device, id);
  });

  chooseDevice(useDevice.getState().id ?? device ?? localStorage.getItem(keys.device));
  const wanted = [localStorage.getItem(keys.task), 'smoke', tasks[0]];
  const task = wanted.find((name) => name && tasks.includes(name));
  if (task) await openTask(task);
}
