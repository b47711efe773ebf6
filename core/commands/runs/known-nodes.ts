import { PlayproofError } from '../../base/errors.ts';
import { didYouMean } from '../../model/suggest.ts';
import type { Task } from '../../model/task/task.ts';

/** @param argument What the caller gave the names as. */
export function assertNodesExist(
  argument: string,
  names: (string | undefined)[],
  { nodes }: Task,
): void {
  const unknown = names.find((name) => name !== undefined && !nodes.has(name));
  if (unknown === undefined) return;
  const remedy = didYouMean(unknown, nodes.keys()) || ' Name a node of the task.';
  throw new PlayproofError('bad-argument', `Unknown ${argument} node '${unknown}'.${remedy}`);
}
