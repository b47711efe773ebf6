import type { JsonPath } from '../problem.ts';
import { recognitionsIn } from './built-in-actions.ts';
import type { Recognition, Watchdog } from './recognition.ts';
import type { Popup, Task } from './task.ts';

export interface Anchor {
  recognition: Recognition;
  path: JsonPath;
}

/** A gap stands for a watchdog or popup that could not be read. */
interface Anchored extends Pick<Task, 'nodes'> {
  watchdogs: (Watchdog | undefined)[];
  popups: (Popup | undefined)[];
}

/** Every recognition in a task: of nodes, their actions, watchdogs and popups. */
export function anchorsOf(task: Anchored): Anchor[] {
  const anchors: Anchor[] = [];
  for (const { name, recognition, action } of task.nodes.values()) {
    anchors.push({ recognition, path: ['nodes', name, 'recognition'] });
    if (action.type !== 'custom') continue;
    for (const [path, sought] of recognitionsIn(action.name, action.params)) {
      anchors.push({ recognition: sought, path: ['nodes', name, 'action', 'params', ...path] });
    }
  }
  for (const [index, recognition] of task.watchdogs.entries()) {
    if (recognition) anchors.push({ recognition, path: ['watchdogs', index] });
  }
  for (const [index, popup] of task.popups.entries()) {
    const { recognition, confirm } = popup ?? {};
    if (recognition) anchors.push({ recognition, path: ['popups', index, 'recognition'] });
    if (confirm) anchors.push({ recognition: confirm, path: ['popups', index, 'confirm'] });
  }
  return anchors;
}
