import { JsonDocument } from '../json-document.ts';
import { isObject, type JsonObject, sameJson, textIn, textsIn } from '../json-value.ts';
import type { Problem } from '../problem.ts';
import type { Anchor } from '../task/anchors.ts';
import { assembleTask } from '../task/assemble.ts';
import type { TaskDocument } from '../task/merge.ts';
import { isRecipeFile, parseTask } from '../task/parse-task.ts';
import { reachableFrom } from '../task/reachable.ts';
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
  /** The fragment or the recipe that it comes from. Canvas and forms cannot edit such a node. */
  includedFrom: string | undefined;
  next: string[];
  calls: string[];
  /** Whether a subroutine ends here, so that the run goes back to its caller. */
  returns: boolean;
  on_timeout: string | undefined;
  problems: Problem[];
}

/** What a task's text says, as far as it can be read. */
export interface TaskView {
  /** Undefined while the text cannot be parsed. */
  written: JsonObject | undefined;
  /** Undefined while there is an error. */
  task: Task | undefined;
  /** A node that has not changed keeps its identity from one view to the next. */
  nodes: ReadonlyMap<string, NodeView>;
  anchors: Anchor[];
  /** Errors, warnings and then lint advice. */
  problems: Problem[];
  document: TaskDocument | undefined;
}

export interface ViewSources extends SourceText {
  fragments: SourceText[];
  /** Problems that only the files on disk can show. */
  fileProblems: Problem[];
  /** Values to try in place of the parameters' defaults. */
  params?: Record<string, string>;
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
  const document = parseTask(sources.file, sources.text);
  if (Array.isArray(document)) return { ...EMPTY_VIEW, problems: document };

  const fragments = sources.fragments
    .map(({ file, text }) => JsonDocument.parse(file, text))
    .filter((fragment) => fragment instanceof JsonDocument);
  const assembly = assembleTask({
    name: sources.file,
    document,
    fragments,
    params: sources.params,
  });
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
      includedFrom:
        source.document === document && !isRecipeFile(document.file)
          ? undefined
          : source.document.file,
      next: textsIn(node.next),
      calls: textsIn(node.calls),
      returns: false,
      on_timeout: typeof node.on_timeout === 'string' ? node.on_timeout : undefined,
      problems: [],
    });
  }
  for (const problem of problems) {
    if (problem.node !== null) nodes.get(problem.node)?.problems.push(problem);
  }

  for (const node of subroutineEnds(nodes)) node.returns = true;

  const labels = stepLabels({ entry: textIn(written?.entry), nodes });
  for (const [name, node] of nodes) {
    node.label = labels.get(name) ?? UNREACHED;
    const before = previous.nodes.get(name);
    if (before && sameJson(before, node)) nodes.set(name, before);
  }
  return { written, task: assembly.task, nodes, anchors: assembly.anchors, problems, document };
}

function subroutineEnds(nodes: ReadonlyMap<string, NodeView>): NodeView[] {
  const starts = [...nodes.values()].flatMap(({ calls }) => calls);
  const called = reachableFrom(starts, (name) => nodes.get(name)?.next ?? []);
  return [...nodes.values()].filter(({ name, next }) => called.has(name) && next.length === 0);
}

export function isLint({ code }: Problem): boolean {
  return /^W\d+$/.test(code);
}
