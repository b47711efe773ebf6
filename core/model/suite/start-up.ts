import type { ParamUse } from '../task/parameters.ts';
import { reachableFrom } from '../task/reachable.ts';
import { branchesOf, nodeNamed, type Task } from '../task/task.ts';
import type { SharedNodes } from './check-suite.ts';

/** The task's own fields that say what is started. */
const START_UP_FIELDS: unknown[] = ['entry', 'package'];

/** The values of the parameters that fill what a warm start skips. */
export function startUpParamsOf(
  task: Task,
  uses: ParamUse[],
  shared: SharedNodes,
): Map<string, string> {
  const nodes = startUpNodesOf(task, shared);
  const inStartUp = uses.filter(({ path: [field, node] }) =>
    field === 'nodes' ? nodes.has(String(node)) : START_UP_FIELDS.includes(field),
  );
  return new Map(inStartUp.map(({ name, value }) => [name, value]));
}

function startUpNodesOf(task: Task, { resume_after, case_entry }: SharedNodes): Set<string> {
  return reachableFrom([task.entry], (name) => {
    const node = nodeNamed(task, name);
    const branches = branchesOf(name === resume_after ? { ...node, next: [] } : node);
    return branches.filter((target) => target !== case_entry);
  });
}
