import { createContext, Script } from 'node:vm';
import { showValue, valueAt } from '../model/json-value.ts';
import { futile, type Sighting } from '../model/sighting.ts';
import type { TextQuery } from '../model/text-match.ts';

const LIMIT_MS = 500;

/** A runaway is rested this long, or it would hold up every look of a wait. */
const REST_MS = 30_000;

const restingUntil = new Map<string, number>();
let sandbox: { work?: () => Sighting } | undefined;

/** Matches text, and gives up on a regular expression that backtracks without end. */
export function withinPatternLimit(query: TextQuery, work: () => Sighting): Sighting {
  if (query.match !== 'regex') return work();
  try {
    // Only a script can be given a time limit, which then holds for all that it calls.
    sandbox = Object.assign(sandbox ?? createContext(), { work });
    const script = new Script('work()');
    const isResting = performance.now() < (restingUntil.get(query.expected) ?? 0);
    if (!isResting) return script.runInContext(sandbox, { timeout: LIMIT_MS }) as Sighting;
  } catch (error) {
    if (valueAt(error, ['code']) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    restingUntil.set(query.expected, performance.now() + REST_MS);
  }
  return futile(
    `the pattern ${showValue(query.expected)} took more than ${LIMIT_MS} ms. ` +
      'Remove nested repeats such as (a+)+',
  );
}
