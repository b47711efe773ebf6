import { z } from 'zod';
import { wordIssue } from './issue-wording.ts';
import { isObject, valueAt } from './json-value.ts';
import { type Complaint, error, formatPath, type JsonPath, warning } from './problem.ts';
import { didYouMean } from './suggest.ts';

export interface Parsed<Value> {
  /** Undefined where there is an error among the complaints. */
  value: Value | undefined;
  complaints: Complaint[];
}

const NOTE_KEYS = new Set(['comment', 'description', 'note']);

/** Keys that authors may put anywhere. */
export function isFreeKey(key: string): boolean {
  return NOTE_KEYS.has(key) || key.startsWith('_') || key.startsWith('$');
}

/**
 * Parses what a person wrote against a strict schema: null means absent, notes are free, and any
 * other unknown key is a warning. It does so by removing what the schema objects to and trying
 * again, which leaves the schemas plain enough to make forms and a JSON Schema from.
 */
export function parseTolerantly<Value>(schema: z.ZodType<Value>, input: unknown): Parsed<Value> {
  const warnings: Complaint[] = [];
  const knownKeys = new Map<string[], string[]>();
  const word = (issue: z.core.$ZodRawIssue): string => {
    if (issue.code === 'unrecognized_keys' && issue.inst instanceof z.ZodObject) {
      knownKeys.set(issue.keys, Object.keys(issue.inst.shape));
    }
    return wordIssue(issue);
  };

  let data = input;
  for (;;) {
    const result = schema.safeParse(data, { error: word });
    if (result.success) return { value: result.data, complaints: warnings };

    const errors: Complaint[] = [];
    const unwanted: JsonPath[] = [];
    for (const issue of result.error.issues) {
      const path = issue.path.filter((step) => typeof step !== 'symbol');
      if (issue.code === 'unrecognized_keys') {
        for (const key of issue.keys) unwanted.push([...path, key]);
        for (const key of issue.keys.filter((each) => !isFreeKey(each))) {
          warnings.push(unknownKey(path, key, knownKeys.get(issue.keys) ?? []));
        }
      } else if (valueAt(data, path) === null && typeof path.at(-1) === 'string') {
        unwanted.push(path);
      } else {
        errors.push(invalidValue(data, path, issue.message));
      }
    }
    if (unwanted.length === 0) return { value: undefined, complaints: [...errors, ...warnings] };

    if (data === input) data = structuredClone(input);
    for (const path of unwanted) removeKey(data, path);
  }
}

function unknownKey(path: JsonPath, key: string, known: string[]): Complaint {
  const message = `"${key}" has no meaning here.${didYouMean(key, known)}`;
  return warning('unknown-key', [...path, key], message);
}

function invalidValue(data: unknown, path: JsonPath, predicate: string): Complaint {
  const subject = path.length === 0 ? 'This' : `"${formatPath(path)}"`;
  if (valueAt(data, path) === undefined) return error('missing', path, `${subject} is missing.`);
  return error('invalid-value', path, `${subject} ${predicate}`);
}

function removeKey(data: unknown, path: JsonPath): void {
  const parent = valueAt(data, path.slice(0, -1));
  if (isObject(parent)) delete parent[String(path.at(-1))];
}
