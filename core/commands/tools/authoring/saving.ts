import { z } from 'zod';
import { PlayproofError } from '../../../base/errors.ts';
import { isFile, readText } from '../../../base/files.ts';
import { sameJson } from '../../../model/json-value.ts';
import { formatProblem, isError } from '../../../model/problem.ts';
import { Recipe } from '../../../model/recipe/recipe.ts';
import { isRecipeFile, RECIPE_EXTENSION } from '../../../model/task/parse-task.ts';
import { checkNameIsFree } from '../../../project/file-names.ts';
import { renumberTask as renumberCommand } from '../../authoring/outline-commands.ts';
import { ProjectFiles } from '../../authoring/project-files.ts';
import type { Call } from '../../command.ts';
import { ConfinedFiles } from '../../confined-files.ts';
import { aName, succeeded } from '../arguments.ts';
import { defineTool } from '../tool.ts';
import { adviceOf, adviceSchema, conflict, diagnosticsOf, invalid } from './diagnostics.ts';
import { ownPart, textOf } from './merged-task.ts';
import { existingTaskFile, jsonArgument, loadValid, objectOf, taskFile } from './task-text.ts';

const saving = z.strictObject({
  name: aName,
  base_mtime_ns: z
    .string()
    .max(40)
    .optional()
    .describe('The version that you read. If the file has changed since, nothing is written'),
});
const saved = succeeded.extend({ path: z.string(), mtime_ns: z.string() });
const savedTask = saved.extend({ nodes: z.int(), ...adviceSchema.shape });

const taskInput = saving.extend({ task_json: jsonArgument });
const recipeInput = saving.extend({ text: z.string().max(1_000_000) });
const suiteInput = saving.extend({ suite_json: jsonArgument });

interface Checked {
  file: string;
  text: string;
  reply: Omit<z.infer<typeof savedTask>, 'mtime_ns'>;
}

export const saveTask = defineTool({
  summary:
    'Check a task, and save it. get_task_schema tells the format. Comments in the file stay.',
  effect: 'write',
  destroys: true,
  input: taskInput,
  output: savedTask.extend({ include_nodes_skipped: z.array(z.string()) }),
  plan: async (input, call) => [`Write ${(await checkedTask(input, call)).file}.`],
  async run(input, call) {
    const checked = await checkedTask(input, call);
    return { ...(await write(input, checked, call)), include_nodes_skipped: checked.skipped };
  },
});

export const saveRecipe = defineTool({
  summary: 'Check and save a recipe: a task in plain lines, such as: tap "Shop"',
  effect: 'write',
  destroys: true,
  input: recipeInput,
  output: savedTask,
  plan: async (input, call) => [`Write ${(await checkedRecipe(input, call)).file}.`],
  run: async (input, call) => write(input, await checkedRecipe(input, call), call),
});

export const renumberTask = defineTool({
  summary: renumberCommand.summary,
  effect: 'write',
  input: z.strictObject({ name: aName }),
  output: succeeded.extend(renumberCommand.output.shape),
  plan: async ({ name }, call) => [`Write step numbers into ${existingTaskFile(name, call)}.`],
  async run({ name }, call) {
    const task = existingTaskFile(name, call);
    await loadValid(task, await readText(task), call);
    return { ok: true as const, ...(await renumberCommand.run({ task }, call)) };
  },
});

export const saveSuite = defineTool({
  summary: 'Check a suite, and save it.',
  effect: 'write',
  destroys: true,
  input: suiteInput,
  output: saved.extend({ diagnostics: adviceSchema.shape.diagnostics }),
  plan: async (input, call) => [`Write ${(await checkedSuite(input, call)).path}.`],
  async run(input, call) {
    const { text, path, diagnostics } = await checkedSuite(input, call);
    const { suites, queue } = call.workspace.service(ProjectFiles);
    const outcome = await queue.run(() => suites.save(input.name, text, input.base_mtime_ns));
    if (!outcome.saved) throw conflict(path, outcome.version);
    return { ok: true as const, path, mtime_ns: outcome.version, diagnostics };
  },
});

async function checkedTask(
  { name, task_json }: z.infer<typeof taskInput>,
  call: Call,
): Promise<Checked & { skipped: string[] }> {
  const file = taskFile(name, call);
  const { value, skipped } = ownPart(objectOf('task_json', task_json));
  const earlier = await textIfAny(file);
  if (!isRecipeFile(file))
    return { ...(await check(name, file, textOf(value, earlier), call)), skipped };

  const recipe = Recipe.parse(file, earlier);
  if (recipe instanceof Recipe && sameJson(JSON.parse(JSON.stringify(recipe.value)), value)) {
    return { ...(await check(name, file, earlier, call)), skipped };
  }
  const message = `${file} is a recipe. Change its text, _recipe, with save_recipe, or save this under another name.`;
  throw new PlayproofError('bad-argument', message);
}

function checkedRecipe({ name, text }: z.infer<typeof recipeInput>, call: Call): Promise<Checked> {
  const file = taskFile(name, call, RECIPE_EXTENSION);
  if (isRecipeFile(file)) return check(name, file, text, call);
  const message = `${file} is a JSON task. Change it with save_task, or choose another name.`;
  throw new PlayproofError('bad-argument', message);
}

async function check(name: string, file: string, text: string, call: Call): Promise<Checked> {
  const { project, tasks } = call.workspace;
  if (!isFile(file)) checkNameIsFree('task', name, tasks.names());
  const valid = await loadValid(file, text, call);
  const advice = adviceOf(valid);
  if (project.config.lint.strict && valid.lint.length > 0) {
    const lines = [
      'Under lint.strict, these warnings stop the save:',
      ...valid.lint.map(formatProblem),
    ];
    throw new PlayproofError('invalid-file', lines.join('\n'), { details: advice });
  }
  return { file, text, reply: { ok: true, path: file, nodes: valid.task.nodes.size, ...advice } };
}

async function write(
  { name, base_mtime_ns }: z.infer<typeof saving>,
  { file, text, reply }: Checked,
  { workspace }: Call,
): Promise<z.infer<typeof savedTask>> {
  const { tasks, queue } = workspace.service(ProjectFiles);
  const outcome = await queue.run(() => tasks.save(name, text, base_mtime_ns));
  if (!outcome.saved) throw conflict(file, outcome.version);
  return { ...reply, mtime_ns: outcome.version };
}

async function checkedSuite(
  { name, suite_json }: z.infer<typeof suiteInput>,
  { workspace }: Call,
): Promise<{ path: string; text: string; diagnostics: ReturnType<typeof diagnosticsOf> }> {
  const confined = workspace.service(ConfinedFiles);
  const path = workspace.service(ProjectFiles).suites.fileOf(name);
  confined.assertReaches(name, path);
  const text = textOf({ name, ...objectOf('suite_json', suite_json) }, await textIfAny(path));
  const { problems } = await confined.suites.inspect(path, text);
  if (problems.some(isError)) throw invalid(problems);
  return { path, text, diagnostics: diagnosticsOf(problems) };
}

async function textIfAny(file: string): Promise<string> {
  return isFile(file) ? readText(file) : '';
}
