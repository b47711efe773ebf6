import { z } from 'zod';
import { PlayproofError } from '../base/errors.ts';
import { nonEmpty } from '../model/fields.ts';
import { formatProblem, type Problem, problemSchema } from '../model/problem.ts';
import { checkPlugins } from '../project/check-plugins.ts';
import { defineCommand } from './command.ts';

export const listTasks = defineCommand({
  summary: "List the project's tasks.",
  effect: 'read',
  input: z.strictObject({}),
  output: z.object({ tasks: z.array(z.string()) }),
  run: async (_, { workspace }) => ({ tasks: workspace.tasks.names() }),
});

export const checkTasks = defineCommand({
  summary: 'Validate and lint tasks, by name or path. Without any, all of them. Needs no device.',
  effect: 'read',
  input: z.strictObject({ tasks: z.array(nonEmpty).default([]) }),
  output: z.object({ problems: z.array(problemSchema), checked: z.array(z.string()) }),
  async run(input, { workspace: { tasks, project, assets }, signal }) {
    const checked = input.tasks.length > 0 ? input.tasks : tasks.names();
    if (checked.length === 0) {
      const message = `There are no tasks in ${project.tasksFolder}. Is --project right?`;
      throw new PlayproofError('bad-argument', message);
    }

    // Keyed, because a fragment's problem is found again with each task that includes it.
    const problems = new Map<string, Problem>();
    const add = (problem: Problem): unknown => problems.set(formatProblem(problem), problem);
    [...project.configProblems, ...(await checkPlugins(assets.plugins))].forEach(add);
    for (const name of checked) {
      signal.throwIfAborted();
      const loaded = await tasks.check(name);
      [...loaded.problems, ...loaded.lint].sort(byPlace).forEach(add);
    }
    return { problems: [...problems.values()], checked };
  },
});

function byPlace(a: Problem, b: Problem): number {
  return a.file.localeCompare(b.file) || a.line - b.line || a.column - b.column;
}
