import { goToNode } from '../state/editing.ts';
import { useEditor } from '../state/editor.ts';
import { showTask } from '../state/layout.ts';
import { openTask } from '../state/task-files.ts';

/** Shows a task, opening it if need be, and selects one of its nodes. */
export async function goToTask(task: string, node: string | null = null): Promise<void> {
  if (useEditor.getState().name !== task) await openTask(task);
  showTask();
  if (node !== null) goToNode(node);
}
