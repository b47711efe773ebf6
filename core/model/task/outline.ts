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

function nameOf(action: Action): string {
  return action.type === 'custom' ? action.name : action.type;
}
