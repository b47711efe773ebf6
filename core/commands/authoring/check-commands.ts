import { z } from 'zod';
import { PlayproofError } from '../../base/errors.ts';
import { nonEmpty } from '../../model/fields.ts';
import { formatProblem, type Problem, problemSchema } from '../../model/problem.ts';
import { checkPlugins } from '../../project/check-plugins.ts';
import { checkTrust } from '../../project/check-trust.ts';
import { WRONG_FOLDER_REMEDY } from '../../project/not-found.ts';
import { defineCommand } from '../command.ts';
import type { Workspace } from '../workspace.ts';

export const listTasks = defineCommand({
  summary: "List the project's tasks.",
  effect: 'read',
  input: z.strictObject({}),
  output: z.object({ tasks: z.array(z.string()) }),
  run: async (_, { workspace }) => ({ tasks: workspace.tasks.names() }),
});

export const checkTasks = defineCommand({
  summary: 'Validate and lint tasks and suites, by name or path, or else all. Needs no device.',
  effect: 'read',
  input: z.strictObject({ tasks: z.array(nonEmpty).default([]) }),
  output: z.object({
    problems: z.array(problemSchema),
    checked: z.array(z.string()),
    suites: z.array(z.string()),
  }),
  async run(input, { workspace, signal }) {
    const { tasks, project, assets } = workspace;
    const { checked, suites } = await sortOut(input.tasks, workspace);
    if (checked.length + suites.length === 0) {
      const message = `There are no tasks in ${project.tasksFolder}. ${WRONG_FOLDER_REMEDY}`;
      throw new PlayproofError('bad-argument', message);
    }

    // Keyed, because a fragment's problem is found again with each task that includes it.
    const problems = new Map<string, Problem>();
    const add = (problem: Problem): unknown => problems.set(formatProblem(problem), problem);
    project.configProblems.forEach(add);
    (await checkTrust(project, assets.plugins)).forEach(add);
    (await checkPlugins(assets.plugins)).forEach(add);
    for (const name of checked) {
      signal.throwIfAborted();
      const loaded = await tasks.check(name);
      [...loaded.problems, ...loaded.lint].sort(byPlace).forEach(add);
    }
    for (const name of suites) {
      signal.throwIfAborted();
      (await workspace.suites.load(workspace.suites.find(name))).problems.forEach(add);
    }
    return { problems: [...problems.values()], checked, suites };
  },
});

async function sortOut(
  named: string[],
  { tasks, suites }: Workspace,
): Promise<{ checked: string[]; suites: string[] }> {
  if (named.length === 0) return { checked: tasks.names(), suites: suites.names() };
  const isSuite = await Promise.all(named.map((name) => suites.isSuite(name)));
  return {
    checked: named.filter((_, index) => !isSuite[index]),
    suites: named.filter((_, index) => isSuite[index]),
  };
}

function byPlace(a: Problem, b: Problem): number {
  return a.file.localeCompare(b.file) || a.line - b.line || a.column - b.column;
}
