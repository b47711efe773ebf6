import type { Subject } from '../policy.ts';
import { parseTolerantly } from '../tolerant-parse.ts';
import type { Action } from './action.ts';
import { BUILT_IN_SCHEMAS } from './built-in-actions.ts';
import type { Task } from './task.ts';

/** The keys with which `set_text_field` empties a field. */
export const CLEARING_KEYS = { moveEnd: 123, delete: 67 };

/** The packages and keys that a task is sure to need, each with the place that names it. */
export function subjectsOf(task: Task): { place: string; subject: Subject }[] {
  const named = (place: string, subjects: Subject[]): { place: string; subject: Subject }[] =>
    subjects.map((subject) => ({ place, subject }));
  return [
    ...named('its "package"', task.package === undefined ? [] : [{ package: task.package }]),
    ...[...task.nodes.values()].flatMap(({ name, action }) =>
      named(`node '${name}'`, subjectsIn(action)),
    ),
    ...task.popups.flatMap(({ name, action }) => named(`popup '${name}'`, subjectsIn(action))),
  ];
}

export function restoresAppData(task: Task): boolean {
  return [...task.nodes.values()].some(
    ({ action }) => action.type === 'custom' && action.name === 'restore_app_data',
  );
}

function subjectsIn(action: Action): Subject[] {
  if (action.type === 'key') return [{ key: action.params.keycode }];
  if (action.type !== 'custom') return [];
  if (['launch_app', 'stop_app', 'restore_app_data'].includes(action.name)) {
    return [{ package: String(action.params.package) }];
  }
  if (action.name !== 'set_text_field') return [];
  const { value } = parseTolerantly(BUILT_IN_SCHEMAS.set_text_field, action.params);
  return value?.clear ? Object.values(CLEARING_KEYS).map((key) => ({ key })) : [];
}
