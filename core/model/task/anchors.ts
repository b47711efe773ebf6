import type { JsonPath } from '../problem.ts';
import type { Recognition } from './recognition.ts';
import type { Task } from './task.ts';

export interface Anchor {
  recognition: Recognition;
  path: JsonPath;
}

/** Every recognition in a task: of nodes, watchdogs and popups. */
export function anchorsOf(task: Pick<Task, 'nodes' | 'watchdogs' | 'popups'>): Anchor[] {
  const anchors: Anchor[] = [];
  for (const { name, recognition } of task.nodes.values()) {
    anchors.push({ recognition, path: ['nodes', name, 'recognition'] });
  }
  for (const [index, recognition] of task.watchdogs.entries()) {
    anchors.push({ recognition, path: ['watchdogs', index] });
  }
  for (const [index, { recognition, confirm }] of task.popups.entries()) {
    anchors.push({ recognition, path: ['popups', index, 'recognition'] });
    if (confirm) anchors.push({ recognition: confirm, path: ['popups', index, 'confirm'] });
  }
  return anchors;
}
