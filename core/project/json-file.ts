import type { z } from 'zod';
import { hasCode, PlayproofError } from '../base/errors.ts';
import { readText } from '../base/files.ts';
import { JsonDocument } from '../model/json-document.ts';
import { fileProblem, formatProblem, isError, place, type Problem } from '../model/problem.ts';
import { parseTolerantly } from '../model/tolerant-parse.ts';

const MOST_ERRORS_SHOWN = 20;

export async function readJsonDocument(file: string): Promise<JsonDocument | Problem> {
  try {
    return JsonDocument.parse(file, await readText(file));
  } catch (error) {
    if (!hasCode(error, 'invalid-file')) throw error;
    return fileProblem(file, 'unreadable', error.message);
  }
}

/** Reads a file that is of no use unless it is valid. */
export async function readJsonFile<Value>(file: string, schema: z.ZodType<Value>): Promise<Value> {
  const document = JsonDocument.parse(file, await readText(file));
  if (!(document instanceof JsonDocument)) throw invalidFile([document]);
  const { value, complaints } = parseTolerantly(schema, document.value);
  if (value === undefined) throw invalidFile(complaints.map((each) => place(document, each)));
  return value;
}

/** An error that lists the errors among `problems`, a line each. */
export function invalidFile(problems: Problem[]): PlayproofError {
  const errors = problems.filter(isError);
  const lines = errors.slice(0, MOST_ERRORS_SHOWN).map(formatProblem);
  const rest = errors.length - lines.length;
  if (rest > 0) lines.push(`… and ${rest} more.`);
  return new PlayproofError('invalid-file', lines.join('\n'));
}
