import { z } from 'zod';
import { LIMITS, MEGABYTE } from '../../../base/limits.ts';
import { JsonDocument } from '../../../model/json-document.ts';
import { isObject, type JsonObject, valueAt } from '../../../model/json-value.ts';
import { fileProblem, type Problem } from '../../../model/problem.ts';
import { STARS } from '../../../model/secrets.ts';
import { isSecretName } from '../../../model/task/parameters.ts';
import type { Task } from '../../../model/task/task.ts';
import { ProjectFiles } from '../../authoring/project-files.ts';
import type { Call } from '../../command.ts';
import { ConfinedFiles } from '../../confined-files.ts';
import { invalid } from './diagnostics.ts';

export const jsonArgument = z
  .union([
    z.string().max(LIMITS.mcpRequestMegabytes * MEGABYTE),
    z.custom<JsonObject>(isObject).meta({ type: 'object' }),
  ])
  .describe('JSON, as a string or an object');

/** The file that a task has, or would get. A name or a link that leads elsewhere is refused. */
export function taskFile(name: string, { workspace }: Call, extension?: string): string {
  const file = workspace.service(ProjectFiles).tasks.fileOf(name, extension);
  workspace.service(ConfinedFiles).assertReaches(name, file);
  return file;
}

export function existingTaskFile(name: string, call: Call): string {
  taskFile(name, call);
  return call.workspace.service(ProjectFiles).tasks.existingFileOf(name);
}

export function objectOf(argument: string, given: string | JsonObject): JsonObject {
  const text = typeof given === 'string' ? given.replace(/^\uFEFF/, '') : JSON.stringify(given);
  const document = JsonDocument.parse(argument, text);
  if (!(document instanceof JsonDocument)) throw invalid([document]);
  if (isObject(document.value)) return document.value;
  throw invalid([fileProblem(argument, 'invalid-value', 'It must be one JSON object, { … }.')]);
}

export interface ValidTask {
  task: Task;
  problems: Problem[];
  lint: Problem[];
}

/** What `file` would be with this text. It throws with diagnostics where that has errors. */
export async function loadValid(
  file: string,
  text: string,
  { workspace }: Call,
  details?: JsonObject,
): Promise<ValidTask> {
  const { task, problems, lint } = await workspace
    .service(ConfinedFiles)
    .tasks.loadText(file, text, standInsFor(file, text));
  if (!task) throw invalid(problems, details);
  return { task, problems, lint };
}

/** A task whose password has no default is sound, though it cannot run until it is given one. */
function standInsFor(file: string, text: string): Record<string, string> {
  const document = JsonDocument.parse(file, text);
  const declared = document instanceof JsonDocument && valueAt(document.value, ['params']);
  const blanks = Object.entries(isObject(declared) ? declared : {}).filter(
    ([name, value]) => value === '' && isSecretName(name),
  );
  return Object.fromEntries(blanks.map(([name]) => [name, STARS]));
}
