import { branchesOf, type Links, onwardOf } from './task.ts';

export const UNREACHED = '?';

export interface Graph {
  entry: string;
  nodes: ReadonlyMap<string, Links>;
}

/** Numbers the main line 1, 2, 3 and each branch after its parent, such as 2.1. */
export function stepLabels({ entry, nodes }: Graph): Map<string, string> {
  const labels = new Map<string, string>();
  const isNew = (name: string): boolean => nodes.has(name) && !labels.has(name);

  let name: string | undefined = entry;
  while (name !== undefined && isNew(name)) {
    labels.set(name, String(labels.size + 1));
    name = onwardOf(nodes.get(name));
  }

  // A Map's iterator also visits what is added meanwhile, which makes this breadth-first.
  for (const [parent, label] of labels) {
    let branches = 0;
    for (const target of branchesOf(nodes.get(parent) ?? { next: [] })) {
      if (isNew(target)) labels.set(target, `${label}.${++branches}`);
    }
  }

  for (const unreached of nodes.keys()) {
    if (isNew(unreached)) labels.set(unreached, UNREACHED);
  }
  return labels;
}

/** By number, part by part, with the unreached last. */
export function byLabel(a: string, b: string): number {
  if (a === UNREACHED || b === UNREACHED) return Number(a === UNREACHED) - Number(b === UNREACHED);
  const [left, right] = [a.split('.').map(Number), b.split('.').map(Number)];
  const at = left.findIndex((part, index) => part !== right[index]);
  return at < 0 ? left.length - right.length : (left[at] ?? 0) - (right[at] ?? 0);
}
