import { assign } from '../../../core/model/edit/json-edit.ts';
import { isObject, type JsonObject, valueAt } from '../../../core/model/json-value.ts';
import type { JsonPath } from '../../../core/model/problem.ts';

/** Objects that say nothing once they are empty. An empty `wait_still` does: it turns the wait on. */
const MERE_HOLDERS = new Set<unknown>(['params', 'defaults', 'finding']);

/** Sets a field of a task, and leaves no empty shell behind when that removes the last one. */
export function setField(task: JsonObject, path: JsonPath, value: unknown): void {
  const ownerPath = path.slice(0, -1);
  const owner = valueAt(task, ownerPath);
  const isNode = ownerPath.length === 2 && ownerPath[0] === 'nodes';

  // A finding may be written as its bare message, and stays so for as long as it can.
  if (ownerPath.at(-1) === 'finding' && typeof owner === 'string') {
    if (path.at(-1) === 'message') return assign(task, ownerPath, value);
    assign(task, ownerPath, { message: owner });
  }
  assign(task, path, value);

  const isEmpty = isObject(owner) && Object.keys(owner).length === 0;
  if (isEmpty && !isNode && MERE_HOLDERS.has(ownerPath.at(-1))) assign(task, ownerPath, undefined);
}
