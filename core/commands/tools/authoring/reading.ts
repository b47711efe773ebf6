import { join } from 'node:path';
import { z } from 'zod';
import { readText } from '../../../base/files.ts';
import { JsonDocument } from '../../../model/json-document.ts';
import { Recipe } from '../../../model/recipe/recipe.ts';
import { outlineOf } from '../../../model/task/outline.ts';
import { parseTask } from '../../../model/task/parse-task.ts';
import { stepLabels } from '../../../model/task/step-labels.ts';
import type { Task } from '../../../model/task/task.ts';
import { readJsonDocument } from '../../../project/json-file.ts';
import { versionOf } from '../../../project/version-token.ts';
import { ProjectFiles } from '../../authoring/project-files.ts';
import type { Call } from '../../command.ts';
import { aName, succeeded } from '../arguments.ts';
import { defineTool } from '../tool.ts';
import { adviceOf, adviceSchema, invalid } from './diagnostics.ts';
import { mergedView, ownPart, textOf } from './merged-task.ts';
import {
  existingTaskFile,
  jsonArgument,
  loadValid,
  objectOf,
  type ValidTask,
} from './task-text.ts';

const named = z.strictObject({ name: aName });
const labelsSchema = z.record(z.string(), z.string());

export const getTask = defineTool({
  summary:
    'Read a task, with the nodes of its includes merged in. Change it and pass it all to save_task, with _file_mtime_ns as base_mtime_ns.',
  effect: 'read',
  isWhole: true,
  input: named,
  output: z.looseObject({
    _steps: labelsSchema,
    _step_outline: z.string(),
    _file_mtime_ns: z.string(),
    /** Its text, where the task is a recipe. */
    _recipe: z.string().optional(),
  }),
  async run({ name }, call) {
    const { file, text, task } = await readSaved(name, call);
    const document = parseTask(file, text);
    if (Array.isArray(document)) throw invalid(document);
    const files = call.workspace.tasks.includedFiles(document);
    const read = await Promise.all(
      files.map(async (each) => (typeof each === 'string' ? readJsonDocument(each) : each)),
    );
    const fragments = read.filter((each) => each instanceof JsonDocument);
    return {
      ...mergedView(document, fragments),
      _steps: labelsOf(task),
      _step_outline: outlineOf(task),
      _file_mtime_ns: versionOf(text),
      ...(document instanceof Recipe && { _recipe: text }),
    };
  },
});

export const getStepLabels = defineTool({
  summary: "Give each node's step number, as the canvas and reports show it.",
  effect: 'read',
  input: named,
  output: succeeded.extend({ steps: labelsSchema }),
  async run({ name }, call) {
    const { task } = await readSaved(name, call);
    return { ok: true as const, steps: labelsOf(task) };
  },
});

export const lintSavedTask = defineTool({
  summary: 'Check a saved task, and give advice on it.',
  effect: 'read',
  input: named,
  output: succeeded.extend(adviceSchema.shape),
  run: async ({ name }, call) => ({ ok: true as const, ...adviceOf(await readSaved(name, call)) }),
});

export const validateTask = defineTool({
  summary: 'Check a task without saving it.',
  effect: 'read',
  input: z.strictObject({ task_json: jsonArgument }),
  output: succeeded.extend({ nodes: z.int(), steps: labelsSchema, ...adviceSchema.shape }),
  async run({ task_json }, call) {
    const { value } = ownPart(objectOf('task_json', task_json));
    const file = join(call.workspace.project.tasksFolder, '(unsaved).json');
    const valid = await loadValid(file, textOf(value), call);
    const { task } = valid;
    return { ok: true as const, nodes: task.nodes.size, steps: labelsOf(task), ...adviceOf(valid) };
  },
});

/** A task with errors fails with its text, so that the caller can mend it. */
async function readSaved(
  name: string,
  call: Call,
): Promise<ValidTask & { file: string; text: string }> {
  await call.workspace.service(ProjectFiles).queue.drained();
  const file = existingTaskFile(name, call);
  const text = await readText(file);
  const valid = await loadValid(file, text, call, { text, _file_mtime_ns: versionOf(text) });
  return { file, text, ...valid };
}

function labelsOf(task: Task): Record<string, string> {
  return Object.fromEntries(stepLabels(task));
}
