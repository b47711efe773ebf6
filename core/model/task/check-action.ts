import { type Complaint, error, under, warning } from '../problem.ts';
import { didYouMean } from '../suggest.ts';
import { parseTolerantly } from '../tolerant-parse.ts';
import { type Action, CUSTOM_ACTIONS, missingParams } from './action.ts';

/** What the schema cannot say about an action. Paths are relative to it. */
export function checkAction(action: Action): Complaint[] {
  if (action.type === 'custom') return checkCustomAction(action.name, action.params);

  const missing = missingParams(action);
  if (!missing) return [];
  if (action.type === 'click') return [error('missing', [], `A click needs ${missing}.`)];
  return [willFail(`"${action.type}" needs ${missing}.`)];
}

function checkCustomAction(name: string, params: unknown): Complaint[] {
  const schema = CUSTOM_ACTIONS.get(name);
  if (!schema) {
    const known = [...CUSTOM_ACTIONS.keys()];
    const remedy = didYouMean(name, known) || ` This version has: ${known.join(', ')}.`;
    return [error('unknown-action', ['name'], `There is no custom action "${name}".${remedy}`)];
  }
  const complaints = under(['params'], parseTolerantly(schema, params).complaints);
  return complaints.map((complaint) =>
    complaint.code === 'missing' ? willFail(complaint.message) : complaint,
  );
}

function willFail(message: string): Complaint {
  return warning('missing-params', ['params'], `${message} The run fails if it gets here.`);
}
