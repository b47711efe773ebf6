import { editJson } from '../../../model/edit/json-edit.ts';
import { formatValue, styleOf } from '../../../model/edit/json-format.ts';
import { JsonDocument } from '../../../model/json-document.ts';
import { isObject, type JsonObject, valueAt } from '../../../model/json-value.ts';
import { includesOf } from '../../../model/task/assemble.ts';
import { mergeNodes, type TaskDocument } from '../../../model/task/merge.ts';

// An agent is given a task with its fragments' nodes merged in, and sends all of that back.

const OWN = '<task>';
const ADDED_KEYS = ['_merge', '_steps', '_step_outline', '_file_mtime_ns', '_recipe'];

/** `fragments` has one for each entry of the task's `includes`. */
export function mergedView(task: TaskDocument, fragments: JsonDocument[]): JsonObject {
  const written = isObject(task.value) ? task.value : {};
  if (fragments.length === 0) return written;

  const { sources } = mergeNodes(task, fragments);
  const includes = includesOf(task);
  const homeOf = new Map<TaskDocument, unknown>(fragments.map((each, at) => [each, includes[at]]));
  const merged = [...sources];
  const definitions = (name: string): TaskDocument[] =>
    [...fragments, task].filter(({ value }) => valueAt(value, ['nodes', name]) !== undefined);
  return {
    ...written,
    nodes: {
      // Notes among the task's nodes are no nodes, and must come back too.
      ...(isObject(written.nodes) && written.nodes),
      ...Object.fromEntries(merged.map(([name, { value }]) => [name, value])),
    },
    _merge: {
      includes: fragments.map(({ file }) => file),
      conflicts: [...sources.keys()].filter((name) => definitions(name).length > 1),
      include_map: Object.fromEntries(
        merged.map(([name, { document }]) => [name, homeOf.get(document) ?? OWN]),
      ),
    },
  };
}

/** What of a merged view belongs in the task's own file, and the nodes that do not. */
export function ownPart(view: JsonObject): { value: JsonObject; skipped: string[] } {
  const value = Object.fromEntries(
    Object.entries(view).filter(([key]) => !ADDED_KEYS.includes(key)),
  );
  if (!isObject(value.nodes)) return { value, skipped: [] };
  const isOwn = (name: string): boolean =>
    (valueAt(view, ['_merge', 'include_map', name]) ?? OWN) === OWN;
  const nodes = Object.entries(value.nodes);
  return {
    value: { ...value, nodes: Object.fromEntries(nodes.filter(([name]) => isOwn(name))) },
    skipped: nodes.map(([name]) => name).filter((name) => !isOwn(name)),
  };
}

/** The text of `value`. What an earlier text has that still holds is kept, comments and all. */
export function textOf(value: JsonObject, earlier = ''): string {
  const document = JsonDocument.parse('', earlier);
  if (!(document instanceof JsonDocument && isObject(document.value))) {
    return `${formatValue(value, 0, styleOf(''))}\n`;
  }
  return editJson(earlier, (root) => {
    for (const key of Object.keys(root)) delete root[key];
    Object.defineProperties(root, Object.getOwnPropertyDescriptors(value));
  });
}
