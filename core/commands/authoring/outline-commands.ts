import { z } from 'zod';
import { PlayproofError } from '../../base/errors.ts';
import { readText, writeAtomically } from '../../base/files.ts';
import { renumber } from '../../model/edit/renumber.ts';
import { nonEmpty } from '../../model/fields.ts';
import { Recipe } from '../../model/recipe/recipe.ts';
import { outlineOf } from '../../model/task/outline.ts';
import { parseTask } from '../../model/task/parse-task.ts';
import { stepLabels, UNREACHED } from '../../model/task/step-labels.ts';
import type { Task } from '../../model/task/task.ts';
import { invalidFile } from '../../project/json-file.ts';
import { type Call, defineCommand } from '../command.ts';
import { ProjectFiles } from './project-files.ts';

const input = z.strictObject({ task: nonEmpty });

export const outlineTask = defineCommand({
  summary: 'Give a task as text: a line for each step, in order, with its links.',
  effect: 'read',
  input,
  output: z.object({ path: z.string(), outline: z.string() }),
  async run({ task: name }, call) {
    const { task, path } = await load(name, call);
    return { path, outline: outlineOf(task) };
  },
});

export const renumberTask = defineCommand({
  summary: "Write each node's step number into its task's file.",
  effect: 'write',
  input,
  output: z.object({ path: z.string(), count: z.number() }),
  run: ({ task }, call) =>
    call.workspace.service(ProjectFiles).queue.run(() => writeNumbers(task, call)),
});

/** `count` is how many nodes have a number in the file afterwards. */
async function writeNumbers(name: string, call: Call): Promise<{ path: string; count: number }> {
  const { task, path } = await load(name, call);
  const text = await readText(path);
  const document = parseTask(path, text);
  if (Array.isArray(document)) throw invalidFile(document);
  if (document instanceof Recipe) {
    const message = `${path} is a recipe, whose steps are numbered by their order. It is unchanged.`;
    throw new PlayproofError('bad-argument', message);
  }
  const labels = stepLabels(task);
  await writeAtomically(path, renumber(labels)(text));
  const own = new Set(document.keysAt(['nodes']));
  const numbered = [...labels].filter(([node, label]) => own.has(node) && label !== UNREACHED);
  return { path, count: numbered.length };
}

async function load(
  name: string,
  { workspace: { tasks } }: Call,
): Promise<{ task: Task; path: string }> {
  const path = tasks.find(name);
  const { task, problems } = await tasks.load(path);
  if (!task) throw invalidFile(problems);
  return { task, path };
}
