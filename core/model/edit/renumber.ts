import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { isObject } from '../json-value.ts';
import { UNREACHED } from '../task/step-labels.ts';
import { editJson, type TextEdit } from './json-edit.ts';

/** Writes each of the task's own nodes' number as its first key, and takes it off the unreached. */
export function renumber(labels: ReadonlyMap<string, string>): TextEdit {
  return (original) => {
    const text = editJson(original, ({ nodes }) => {
      for (const [name, node] of Object.entries(isObject(nodes) ? nodes : {})) {
        if (!isObject(node)) continue;
        const step = labels.get(name) ?? UNREACHED;
        if (step !== UNREACHED && Object.keys(node)[0] === 'step') node.step = step;
        else delete node.step;
      }
    });
    const root = parseTree(text, [], { allowTrailingComma: true });
    const members = (root && findNodeAtLocation(root, ['nodes'])?.children) ?? [];
    const edits = members.flatMap(({ children: [name, node] = [] }) => {
      const step = labels.get(String(name?.value)) ?? UNREACHED;
      if (step === UNREACHED || node?.type !== 'object' || findNodeAtLocation(node, ['step']))
        return [];
      // It goes before the first key, and is followed by the same white space that preceded that.
      const offset = node.children?.[0]?.offset ?? node.offset + 1;
      const space = /(?:\r?\n[ \t]*)?$/.exec(text.slice(node.offset, offset))?.[0] || ' ';
      return { offset, content: `"step": "${step}",${space}` };
    });
    const pieces = edits.map(
      ({ offset, content }, at) => text.slice(edits[at - 1]?.offset, offset) + content,
    );
    return pieces.join('') + text.slice(edits.at(-1)?.offset);
  };
}
