import { branchesOf, nodeNamed, type Task } from './task.ts';

export const UNREACHED = '?';

/** Numbers the main line 1, 2, 3 and each branch after its parent, such as 2.1. */
export function stepLabels(task: Task): Map<string, string> {
  const labels = new Map<string, string>();

  let name: string | undefined = task.entry;
  while (name !== undefined && !labels.has(name)) {
    labels.set(name, String(labels.size + 1));
    name = nodeNamed(task, name).next[0];
  }

  // A Map's iterator also visits what is added meanwhile, which makes this breadth-first.
  for (const [parent, label] of labels) {
    let branches = 0;
    for (const target of branchesOf(nodeNamed(task, parent))) {
      if (!labels.has(target)) labels.set(target, `${label}.${++branches}`);
    }
  }

  for (const unreached of task.nodes.keys()) {
    if (!labels.has(unreached)) labels.set(unreached, UNREACHED);
  }
  return labels;
}
