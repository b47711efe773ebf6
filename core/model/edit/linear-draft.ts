import { DEFAULT_MAX_STEPS } from '../config.ts';
import { type JsonObject, valueAt } from '../json-value.ts';
import { TASK_VERSION } from '../task/task.ts';
import { formatFile } from './json-format.ts';

export const POST_DELAY_MS = 800;
const NAME_LETTERS = 12;

/** The text of a task that does these nodes one after another. There must be at least one. */
export function linearDraft(
  steps: JsonObject[],
  screen: [number, number],
  prefix = 'step',
  fields: JsonObject = {},
): string {
  const names = steps.map((node, index) => {
    const anchor = valueAt(node, ['recognition', 'expected']);
    const letters = (typeof anchor === 'string' && anchor.match(/[\p{L}\p{N}]/gu)) || [];
    const number = String(index + 1).padStart(2, '0');
    return [prefix, number, letters.slice(0, NAME_LETTERS).join('')].filter(Boolean).join('_');
  });
  const nodes = steps.map((node, index) => [
    names[index],
    { ...node, post_delay_ms: POST_DELAY_MS, next: names.slice(index + 1, index + 2) },
  ]);
  const task = {
    schema_version: TASK_VERSION,
    entry: names[0],
    screen,
    ...fields,
    max_steps: Math.max(DEFAULT_MAX_STEPS, steps.length * 2),
    nodes: Object.fromEntries(nodes) as JsonObject,
  };
  return formatFile(task);
}
