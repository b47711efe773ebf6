import type { JsonDocument } from '../json-document.ts';
import { isObject, valueAt } from '../json-value.ts';
import {
  error,
  type JsonPath,
  place,
  type Problem,
  type SourceDocument,
  warning,
} from '../problem.ts';
import { isFreeKey, parseTolerantly } from '../tolerant-parse.ts';
import { fragmentFileSchema, taskFileSchema } from './task.ts';

/** A task's file, as the data of the JSON format, whatever it was written in. */
export interface TaskDocument extends SourceDocument {
  /** An object's keys as written, repeats included. */
  keysAt(path: JsonPath): string[];
  skipsLint?: boolean;
}

/** A node as written, and the file that it comes from. */
export interface NodeSource {
  value: unknown;
  document: TaskDocument;
}

const TASK_ONLY_KEYS = Object.keys(taskFileSchema.shape).filter(
  (key) => !(key in fragmentFileSchema.shape),
);

/** Gathers the nodes of the fragments, in order, and then the task's own. */
export function mergeNodes(
  task: TaskDocument,
  fragments: JsonDocument[],
): { sources: Map<string, NodeSource>; problems: Problem[] } {
  const mayOverwrite = valueAt(task.value, ['on_conflict']) === 'overwrite';
  const sources = new Map<string, NodeSource>();
  const problems = fragments.flatMap(checkFragment);

  for (const document of [...fragments, task]) {
    for (const name of nodeNamesIn(document)) {
      const path = ['nodes', name];
      const earlier = sources.get(name)?.document;
      if (earlier === document) {
        const message = 'This name is used twice in the file, and the last wins. Rename one.';
        problems.push(place(document, warning('duplicate-node', path, message)));
      } else if (earlier && !mayOverwrite) {
        const message =
          `It is defined in both ${earlier.file} and ${document.file}. ` +
          'Rename one, or set "on_conflict": "overwrite".';
        problems.push(place(document, error('include-clash', path, message)));
      }
      sources.set(name, { value: valueAt(document.value, path), document });
    }
  }
  return { sources, problems };
}

/** Among the nodes, a key such as "_why" or "note" is a note, unless it holds a node. */
function nodeNamesIn(document: TaskDocument): string[] {
  const holdsNode = (name: string): boolean =>
    ['recognition', 'action'].some((key) => valueAt(document.value, ['nodes', name, key]));
  return document.keysAt(['nodes']).filter((name) => !isFreeKey(name) || holdsNode(name));
}

function checkFragment(fragment: JsonDocument): Problem[] {
  const { value } = fragment;
  const complaints = parseTolerantly(fragmentFileSchema, value).complaints.map((complaint) => {
    const [key] = complaint.path;
    if (typeof key !== 'string' || !TASK_ONLY_KEYS.includes(key)) return complaint;
    const message = `A fragment holds only nodes. Move "${key}" to the task that includes it.`;
    return error('task-field-in-fragment', [key], message);
  });
  if (isObject(valueAt(value, ['nodes'])) && nodeNamesIn(fragment).length === 0) {
    complaints.push(error('missing', ['nodes'], 'A fragment needs at least one node.'));
  }
  return complaints.map((complaint) => place(fragment, complaint));
}
