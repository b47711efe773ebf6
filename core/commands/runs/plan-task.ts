import type { Suite } from '../../model/suite/suite.ts';
import { outlineOf } from '../../model/task/outline.ts';
import type { Task } from '../../model/task/task.ts';

/** Which of its steps are taken depends on the screen, so a plan lists them all. */
export function planOfTask(task: Task): string[] {
  return outlineOf(task).trimEnd().split('\n');
}

export function planOfSuite({ name, cases }: Suite): string[] {
  const plays = cases.map(({ name: each, task }) => `Play "${each}" (${task.nodes.size} nodes).`);
  return [`Start the suite "${name}".`, ...plays];
}
