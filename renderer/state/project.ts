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
  suites: string[];
  /** Whether it has programs that are left out until the user trusts it. */
  awaitsTrust: boolean;
  untrustedFiles: string[];
  /** Each counts up when its files change. Use one as a dependency, to fetch again. */
  revisions: { tasks: number; templates: number; runs: number };
}

export const useProject = create<ProjectState>(() => ({
  tasks: null,
  recipes: [],
  suites: [],
  awaitsTrust: false,
  untrustedFiles: [],
  revisions: { tasks: 0, templates: 0, runs: 0 },
}));

let resuming: Promise<void> = Promise.resolve();

/** Opening the first task brings it into view, over anything that was shown before then. */
export function afterResuming(): Promise<void> {
  return resuming.catch(() => {});
}

export function followProject(): void {
  watch('project.watch', {}, ({ tasks, recipes, suites, changed }) => {
    const { tasks: known, revisions } = useProject.getState();
    // The first update after a reconnection names no change, though anything may have changed.
    const next = (kind: keyof typeof revisions): number =>
      revisions[kind] + Number(changed === kind || (changed === null && known !== null));
    useProject.setState({
      tasks,
      recipes,
      suites,
      revisions: { tasks: next('tasks'), templates: next('templates'), runs: next('runs') },
    });
    if (known === null) {
      resuming = resume(tasks);
      attempt(resuming);
    } else if (changed !== 'runs') attempt(reloadTask(tasks));
  });
}

export async function trustProject(): Promise<void> {
  await call('project.trust', {});
  useProject.setState({ awaitsTrust: false });
  await reloadTask(useProject.getState().tasks ?? []);
}

/** Opens the task and the device that were last in use in this project. */
async function resume(tasks: string[]): Promise<void> {
  const { root, device, awaits_trust, untrusted_files } = await call('project.info', {});
  useProject.setState({ awaitsTrust: awaits_trust, untrustedFiles: untrusted_files });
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
  if (task) await openTask(task, { isUnasked: true });
}
