import { JsonDocument } from '../json-document.ts';
import { isObject, type JsonObject, sameJson, textsIn } from '../json-value.ts';
import type { Problem } from '../problem.ts';
import type { Anchor } from '../task/anchors.ts';
import { assembleTask } from '../task/assemble.ts';
import { stepLabels, UNREACHED } from '../task/step-labels.ts';
import type { Task, TaskNode } from '../task/task.ts';

export interface SourceText {
  file: string;
  text: string;
}

/** A node as an editor shows it, valid or not. */
export interface NodeView {
  name: string;
  /** Its step number. */
  label: string;
  written: JsonObject;
  /** With defaults and parameters applied. Undefined while the node has an error. */
  parsed: TaskNode | undefined;
  /** The fragment that it comes from. Such a node cannot be edited through the task. */
  includedFrom: string | undefined;
  next: string[];
  calls: string[];
  on_timeout: string | undefined;
  problems: Problem[];
}

/** What a task's text says, as far as it can be read. */
export interface TaskView {
  /** Undefined while the text is not JSON. */
  written: JsonObject | undefined;
  /** Undefined while there is an error. */
  task: Task | undefined;
  /** A node that has not changed keeps its identity from one view to the next. */
  nodes: ReadonlyMap<string, NodeView>;
  anchors: Anchor[];
  /** Errors, warnings and then lint advice. */
  problems: Problem[];
  document: JsonDocument | undefined;
}

export interface ViewSources extends SourceText {
  fragments: SourceText[];
  /** Problems that only the files on disk can show. */
  fileProblems: Problem[];
}

export const EMPTY_VIEW: TaskView = {
  written: undefined,
  task: undefined,
  nodes: new Map(),
  anchors: [],
  problems: [],
  document: undefined,
};

/** Validates with the engine's own loader, so an editor shows just what a run would report. */
export function viewTask(sources: ViewSources, previous: TaskView = EMPTY_VIEW): TaskView {
  const document = JsonDocument.parse(sources.file, sources.text);
  if (!(document instanceof JsonDocument)) return { ...EMPTY_VIEW, problems: [document] };

  const fragments = sources.fragments
    .map(({ file, text }) => JsonDocument.parse(file, text))
    .filter((fragment) => fragment instanceof JsonDocument);
  const assembly = assembleTask({ name: sources.file, document, fragments });
  const problems = [...assembly.problems, ...sources.fileProblems, ...assembly.lint];
  const written = isObject(document.value) ? document.value : undefined;

  const nodes = new Map<string, NodeView>();
  for (const [name, source] of assembly.sources) {
    const node = isObject(source.value) ? source.value : {};
    nodes.set(name, {
      name,
      label: UNREACHED,
      written: node,
      parsed: assembly.nodes.get(name),
      includedFrom: source.document === document ? undefined : source.document.file,
      next: textsIn(node.next),
      calls: textsIn(node.calls),
      on_timeout: typeof node.on_timeout === 'string' ? node.on_timeout : undefined,
      problems: [],
    });
  }
  for (const problem of problems) {
    if (problem.node !== null) nodes.get(problem.node)?.problems.push(problem);
  }

  const labels = stepLabels({ entry: String(written?.entry), nodes });
  for (const [name, node] of nodes) {
    node.label = labels.get(name) ?? UNREACHED;
    const before = previous.nodes.get(name);
    if (before && sameJson(before, node)) nodes.set(name, before);
  }
  return { written, task: assembly.task, nodes, anchors: assembly.anchors, problems, document };
}

export function isLint({ code }: Problem): boolean {
  return /^W\d+$/.test(code);
}
