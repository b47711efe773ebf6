import { renameCase } from '../../core/model/suite/case-mentions.ts';
import { call } from '../backend/client.ts';
import { offerUndo } from '../library/trash.tsx';
import { useDevice } from '../state/device.ts';
import { useEditor } from '../state/editor.ts';
import { showInJson } from '../state/layout.ts';
import { closeTask, openTask } from '../state/task-files.ts';
import { rewriteSuite } from '../suites/suite-files.ts';
import { messages } from '../ui/messages.ts';

const text = messages({
  deleted: [(name: string) => `Deleted “${name}”.`, (name: string) => `已删除“${name}”。`],
  deletedCase: [
    (name: string, suites: string[]) =>
      `Deleted “${name}”. These suites cannot run until it is taken out of them: ${suites.join(', ')}.`,
    (name: string, suites: string[]) =>
      `已删除“${name}”。以下套件需移除它后才能运行：${suites.join('、')}。`,
  ],
});

/** The task records the phone's size, to run on others too, and restarts the game that is showing. */
export async function createTask(name: string, recipe = false): Promise<void> {
  const { id, size, status } = useDevice.getState();
  const front =
    id !== null && status === 'live'
      ? await call('app.foreground', { device_id: id }).catch(() => null)
      : null;
  await call('task.create', {
    name,
    screen: size ? [size.width, size.height] : undefined,
    package: front?.package ?? undefined,
    recipe,
  });
  await openTask(name);
  if (recipe) showInJson(useEditor.getState().text.split('\n').length, 1);
}

export async function duplicateTask(name: string): Promise<void> {
  const copy = await call('task.duplicate', { name });
  await openTask(copy.name);
}

export async function renameTask(name: string, to: string): Promise<void> {
  if (to === name) return;
  const wasOpen = isOpen(name);
  await whileClosed(name, () => call('task.rename', { name, to }));
  rewriteSuite(renameCase(name, to));
  if (wasOpen) await openTask(to);
}

export async function deleteTask(name: string): Promise<void> {
  const { id, suites } = await whileClosed(name, () => call('task.delete', { name }));
  const message = suites.length > 0 ? text.deletedCase(name, suites) : text.deleted(name);
  offerUndo(message, () => restoreTask(id));
}

export async function restoreTask(id: string): Promise<void> {
  const { name } = await call('task.restore', { id });
  await openTask(name);
}

function isOpen(name: string): boolean {
  return useEditor.getState().name === name;
}

/** Closing stores unsaved work in the draft, which moves with the task. A failure reopens it. */
async function whileClosed<Result>(name: string, change: () => Promise<Result>): Promise<Result> {
  if (!isOpen(name)) return change();
  const editor = useEditor.getState();
  await closeTask();
  try {
    return await change();
  } catch (error) {
    if (useEditor.getState().name === null) useEditor.setState(editor);
    throw error;
  }
}
