import { type Complaint, error, under, warning } from '../problem.ts';
import { parseTolerantly } from '../tolerant-parse.ts';
import { type Action, mayBeRetried, missingParams, tapsRecognized } from './action.ts';
import { BUILT_IN_SCHEMAS, isBuiltIn } from './built-in-actions.ts';
import type { TaskNode } from './task.ts';

/** A node's action, and what the node expects of it. Paths are relative to the node. */
export function checkActing({
  recognition,
  action,
  expect_change,
}: Omit<TaskNode, 'name'>): Complaint[] {
  const complaints = under(['action'], checkAction(action));
  if (recognition.type === 'always' && tapsRecognized(action)) {
    const message =
      '"always" finds no place to tap, so the run fails if it gets here. ' +
      'Recognise the button, or give "x" and "y".';
    complaints.push(warning('no-target', ['action', 'target'], message));
  }
  if (!expect_change?.retry || mayBeRetried(action)) return complaints;
  const message = 'Only a tap, swipe, scroll, key or gesture is ever repeated. Remove "retry".';
  return [...complaints, warning('invalid-value', ['expect_change', 'retry'], message)];
}

/** What the schema cannot say about an action. Paths are relative to it. */
export function checkAction(action: Action): Complaint[] {
  if (action.type === 'custom') return checkCustomAction(action.name, action.params);

  const missing = missingParams(action);
  if (!missing) return [];
  if (action.type === 'click') return [error('missing', [], `A click needs ${missing}.`)];
  return [willFail(`"${action.type}" needs ${missing}.`)];
}

/** Only the files on disk can tell whether a plug-in has the others. */
function checkCustomAction(name: string, params: unknown): Complaint[] {
  if (!isBuiltIn(name)) return [];
  const complaints = under(
    ['params'],
    parseTolerantly<object>(BUILT_IN_SCHEMAS[name], params).complaints,
  );
  return complaints.map((complaint) =>
    complaint.code === 'missing' ? willFail(complaint.message) : complaint,
  );
}

function willFail(message: string): Complaint {
  return warning('missing-params', ['params'], `${message} The run fails if it gets here.`);
}
