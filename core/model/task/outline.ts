import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { editJson, type TextEdit } from '../edit/json-edit.ts';
import { isObject } from '../json-value.ts';
import type { Action } from './action.ts';
import { describeRecognition } from './recognition.ts';
import { byLabel, stepLabels, UNREACHED } from './step-labels.ts';
import type { Task, TaskNode } from './task.ts';

/** A task as text: a line for each node, in step order, with its branches indented. */
export function outlineOf(task: Task): string {
  const labels = stepLabels(task);
  const labelOf = (name: string): string => {
    const label = labels.get(name) ?? UNREACHED;
    return label === UNREACHED ? `'${name}'` : label;
  };
  const describe = ({
    name,
    recognition,
    action,
    next,
    calls,
    on_timeout,
    finding,
    expect_change,
  }: TaskNode): string => {
    const label = labels.get(name) ?? UNREACHED;
    const called = new Set(calls);
    const onward = next.map((each) =>
      called.has(each) ? `${labelOf(each)} and back` : labelOf(each),
    );
    const parts = [
      `${'  '.repeat(label.split('.').length - 1)}${label} ${name}: ${describeRecognition(recognition)}, ${nameOf(action)}`,
      expect_change && `(expects a change in ${expect_change.within_ms} ms)`,
      onward.length > 0 && `→ ${onward.join(', ')}`,
      on_timeout !== undefined && `(timeout → ${labelOf(on_timeout)})`,
      finding && `[finding: ${finding.severity}]`,
    ];
    return parts.filter(Boolean).join(' ');
  };

  const nodes = [...task.nodes.values()].sort((a, b) =>
    byLabel(labels.get(a.name) ?? UNREACHED, labels.get(b.name) ?? UNREACHED),
  );
  return [`${task.name}: ${nodes.length} nodes, from '${task.entry}'`, ...nodes.map(describe)].join(
    '\n',
  );
}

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

function nameOf(action: Action): string {
  return action.type === 'custom' ? action.name : action.type;
}
