import { BUILT_IN_SCHEMAS, type ParamsOf } from '../../model/task/built-in-actions.ts';
import { reachableFrom } from '../../model/task/reachable.ts';
import { describeRecognition } from '../../model/task/recognition.ts';
import { branchesOf, nodeNamed, type Task } from '../../model/task/task.ts';
import { parseTolerantly } from '../../model/tolerant-parse.ts';
import type { Crew } from '../crew.ts';
import { because } from '../run-context.ts';

/** The engine checks its watchdogs after every action, so the first look follows at once. */
export function armGuard({ watchdogs }: Crew, { recognition, message }: ParamsOf<'guard'>): void {
  const seen = `The screen shows ${describeRecognition(recognition)}.`;
  watchdogs.arm({
    ...recognition,
    severity: 'error',
    message: because(message, seen),
    fail_task: true,
  });
}

/** A resumed run keeps the guards that every way to its first node has passed. */
export function armGuardsBefore(crew: Crew, resumedAfter: string): void {
  const { task } = crew;
  if (!reachable(task).has(resumedAfter)) return;
  for (const { name, action } of task.nodes.values()) {
    if (action.type !== 'custom' || action.name !== 'guard') continue;
    const { value: params } = parseTolerantly(BUILT_IN_SCHEMAS.guard, action.params);
    if (params && !reachable(task, name).has(resumedAfter)) armGuard(crew, params);
  }
}

function reachable(task: Task, avoided?: string): Set<string> {
  const isOpen = (name: string): boolean => name !== avoided;
  return reachableFrom([task.entry].filter(isOpen), (name) =>
    branchesOf(nodeNamed(task, name)).filter(isOpen),
  );
}
