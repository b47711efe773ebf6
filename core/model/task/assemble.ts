import type { z } from 'zod';
import { formatCount, LIMITS } from '../../base/limits.ts';
import type { JsonDocument } from '../json-document.ts';
import { isObject, type JsonObject, valueAt } from '../json-value.ts';
import { type Complaint, error, isError, place, type Problem, under } from '../problem.ts';
import { parseTolerantly } from '../tolerant-parse.ts';
import { type Anchor, anchorsOf } from './anchors.ts';
import { checkActing, checkAction } from './check-action.ts';
import { checkLinks } from './check-links.ts';
import { checkRecognition } from './check-recognition.ts';
import { checkVariables } from './check-variables.ts';
import { lintTask } from './lint.ts';
import { mergeNodes, type NodeSource, type TaskDocument } from './merge.ts';
import { Parameters, type ParamUse } from './parameters.ts';
import { watchdogSchema } from './recognition.ts';
import {
  nodeSchema,
  popupSchema,
  type Task,
  taskFileSchema,
  type TaskNode,
  timingSchema,
} from './task.ts';

export interface TaskFiles {
  name: string;
  document: TaskDocument;
  /** One for each entry of `includes`. */
  fragments: JsonDocument[];
  /** Values that replace the defaults of the task's parameters. */
  params?: Record<string, string>;
}

export interface Assembly {
  /** Undefined where there is an error among the problems. */
  task: Task | undefined;
  problems: Problem[];
  lint: Problem[];
  /** Every node as written, and those of them that are valid. */
  sources: ReadonlyMap<string, NodeSource>;
  nodes: ReadonlyMap<string, TaskNode>;
  /** The recognitions that could be read, for checks that need files. */
  anchors: Anchor[];
  paramUses: ParamUse[];
  /** Finds the file and line of a path in the merged task. */
  place: (complaint: Complaint) => Problem;
}

/** Makes a runnable task from its files, and reports every problem in them at once. */
export function assembleTask({ name, document, fragments, params }: TaskFiles): Assembly {
  const { sources, problems: mergeProblems } = mergeNodes(document, fragments);
  const placeInTask = (complaint: Complaint): Problem => {
    const [section, node] = complaint.path;
    const source = section === 'nodes' ? sources.get(String(node)) : undefined;
    return place(source?.document ?? document, complaint);
  };

  const refused = (complaint: Complaint): Assembly => ({
    task: undefined,
    problems: [placeInTask(complaint)],
    lint: [],
    sources,
    nodes: new Map(),
    anchors: [],
    paramUses: [],
    place: placeInTask,
  });
  if (!isObject(document.value)) return refused(NO_OBJECT);
  const surplus = [...sources.keys()][LIMITS.taskNodes];
  if (surplus !== undefined) return refused(error('limit', ['nodes', surplus], TOO_MANY_NODES));

  const parameters = new Parameters(document.value.params, params ?? {});
  const fillFaults = parameters.checkGiven();
  const written = fillTaskFields(document.value, parameters, fillFaults);
  if (fragments.length === 0) delete written.on_conflict;
  const writtenNodes = new Map(
    [...sources].map(([node, { value }]) => [
      node,
      parameters.fill(value, ['nodes', node], fillFaults),
    ]),
  );

  const file = parseTolerantly(taskFileSchema, written);
  const { nodes, complaints: nodeFaults } = parseNodes(writtenNodes, written.defaults);
  const screen = file.value?.screen;
  const watchdogs = file.value?.watchdogs ?? validItems(watchdogSchema, written.watchdogs);
  const popups = file.value?.popups ?? validItems(popupSchema, written.popups);
  const anchors = anchorsOf({ nodes, watchdogs, popups });

  const complaints = [
    ...fillFaults,
    ...file.complaints,
    ...nodeFaults,
    ...(sources.size > 0 ? checkLinks(written, writtenNodes) : [NO_NODES]),
    ...checkVariables(writtenNodes),
    ...anchors.flatMap(({ recognition, path }) =>
      under(path, checkRecognition(recognition, screen)),
    ),
    ...popups.flatMap((popup, index) =>
      under(['popups', index, 'action'], popup ? checkAction(popup.action) : []),
    ),
  ];
  const problems = [...mergeProblems, ...parameters.blameBlanks(complaints).map(placeInTask)];
  const { secrets, uses: paramUses } = parameters;
  const task =
    file.value && !problems.some(isError) ? { ...file.value, name, nodes, secrets } : undefined;

  const included = fragments.map((fragment) =>
    fragment.keysAt(['nodes']).filter((node) => sources.get(node)?.document === fragment),
  );
  const lint = task && !document.skipsLint ? lintTask(task, included).map(placeInTask) : [];
  return { task, problems, lint, sources, nodes, anchors, paramUses, place: placeInTask };
}

const NO_OBJECT = error(
  'invalid-value',
  [],
  'A task is an object, { … }, with an "entry" and "nodes".',
);
const TOO_MANY_NODES = `A task has at most ${formatCount(LIMITS.taskNodes)} nodes, with those that it includes. Split it into the cases of a suite.`;
const NO_NODES = error('missing', ['nodes'], 'The task has no nodes. Add one under "nodes".');

/** A mistake elsewhere in the task must not hide what is wrong, or right, with these. */
function validItems<Item>(schema: z.ZodType<Item>, written: unknown): (Item | undefined)[] {
  return Array.isArray(written) ? written.map((item) => parseTolerantly(schema, item).value) : [];
}

function fillTaskFields(task: JsonObject, parameters: Parameters, faults: Complaint[]): JsonObject {
  const { nodes, params, includes, ...fields } = task;
  const filled = parameters.fill(fields, [], faults);
  return { ...(isObject(filled) ? filled : {}), nodes, params, includes };
}

function parseNodes(
  written: Map<string, unknown>,
  writtenDefaults: unknown,
): { nodes: Map<string, TaskNode>; complaints: Complaint[] } {
  // Faults in the defaults are reported once, with the task's own fields, not for every node.
  const defaults = parseTolerantly(timingSchema, writtenDefaults ?? {}).value;
  const nodes = new Map<string, TaskNode>();
  const complaints: Complaint[][] = [];

  for (const [name, value] of written) {
    // A null on the node hides the task's default, and then counts as absent.
    const parsed = parseTolerantly(nodeSchema, isObject(value) ? { ...defaults, ...value } : value);
    const actionFaults = parsed.value ? checkActing(parsed.value) : [];
    complaints.push(under(['nodes', name], [...parsed.complaints, ...actionFaults]));
    if (parsed.value) nodes.set(name, { ...parsed.value, name });
  }
  return { nodes, complaints: complaints.flat() };
}

/** The task's `includes` as written. Mistakes in the list itself are found by `assembleTask`. */
export function includesOf(document: TaskDocument): string[] {
  return taskFileSchema.shape.includes.safeParse(valueAt(document.value, ['includes'])).data ?? [];
}
