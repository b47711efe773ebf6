import type { JsonObject } from '../json-value.ts';
import { type Complaint, error, type JsonPath, warning } from '../problem.ts';
import { didYouMean, rationedSuggester } from '../suggest.ts';
import { reachableFrom } from '../task/reachable.ts';
import { branchesOf, nodeNamed, type Task } from '../task/task.ts';

// What the schema cannot say about a suite. Paths are in the suite's file.

/** Either is undefined where the file lacks it. */
export interface SharedNodes {
  resume_after?: string;
  case_entry?: string;
}

const PURPOSES = {
  resume_after: 'Name the last node of the start-up, which every case has.',
  case_entry: "Name the node at which each case's own steps begin.",
};

export function checkSharedNodesAreNamed(written: JsonObject): Complaint[] {
  return Object.entries(PURPOSES)
    .filter(([key]) => written[key] === undefined || written[key] === null)
    .map(([key, purpose]) => error('missing', [key], `"${key}" is missing. ${purpose}`));
}

/** Whether a task can be played from the middle, and can find its own way back if that fails. */
export function checkCase(task: Task, shared: SharedNodes, path: JsonPath): Complaint[] {
  const missing = (['resume_after', 'case_entry'] as const).flatMap((key) => {
    const node = shared[key];
    if (node === undefined || task.nodes.has(node)) return [];
    const remedy = didYouMean(node, task.nodes.keys()) || ' Every case needs one of that name.';
    const message = `The task "${task.name}" has no node "${node}", which is the suite's "${key}".`;
    return [error('unknown-node', [key], message + remedy)];
  });
  const { resume_after, case_entry } = shared;
  if (missing.length > 0 || case_entry === undefined) return missing;
  return [
    ...checkEntry(task, case_entry, path),
    ...(resume_after === undefined ? [] : checkWayIn(task, resume_after, case_entry, path)),
  ];
}

function checkEntry(task: Task, entry: string, path: JsonPath): Complaint[] {
  const { recognition, on_timeout } = nodeNamed(task, entry);
  const subject = `In the task "${task.name}", the node "${entry}"`;
  const complaints: Complaint[] = [];
  if (recognition.type === 'always') {
    const message = `${subject} is "always", so the case would begin on any screen. Make it recognise the right one.`;
    complaints.push(error('case-entry', path, message));
  }
  if (on_timeout === undefined) {
    const message = `${subject} has no "on_timeout". Give it one that restarts the app, for when the last case left it elsewhere.`;
    complaints.push(error('case-entry', path, message));
  } else if (!nodeNamed(task, on_timeout).finding) {
    const message = `${subject} recovers through "${on_timeout}", which has no "finding". Give it one that says what went wrong.`;
    complaints.push(warning('case-entry', path, message));
  }
  return complaints;
}

/** Only a warning, since the case may always start cold. */
function checkWayIn(task: Task, after: string, entry: string, path: JsonPath): Complaint[] {
  const reached = reachableFrom(nodeNamed(task, after).next, (name) =>
    branchesOf(nodeNamed(task, name)),
  );
  if (reached.has(entry)) return [];
  const message = `In the task "${task.name}", nothing leads from "${after}" to "${entry}", so a warm start would fail. Link them.`;
  return [warning('case-entry', path, message)];
}

export function checkFullBoots(fullBoots: string[], cases: string[]): Complaint[] {
  const listed = new Set(cases);
  const suggest = rationedSuggester();
  return fullBoots.flatMap((name, index) => {
    if (listed.has(name)) return [];
    const remedy = suggest(name, listed) || ' Add it to "cases", or remove it here.';
    const message = `"${name}" is not one of the suite's cases.${remedy}`;
    return [error('unknown-case', ['full_boot_cases', index], message)];
  });
}

/** @param subject Who lacks them, as in `No case has a`. */
export function checkParams(
  names: string[],
  declared: string[],
  subject: string,
  path: JsonPath,
): Complaint[] {
  const known = new Set(declared);
  const suggest = rationedSuggester();
  return names
    .filter((name) => !known.has(name))
    .map((name) => {
      const remedy = suggest(name, known) || ` Declare it in a task's "params".`;
      return error('unknown-param', [...path, name], `${subject} parameter "${name}".${remedy}`);
    });
}
