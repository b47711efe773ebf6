import { join } from 'node:path';
import { type Complaint, error, fileProblem, type Problem } from '../model/problem.ts';
import { didYouMean } from '../model/suggest.ts';
import { BUILT_IN_SCHEMAS, isBuiltIn } from '../model/task/built-in-actions.ts';
import type { TaskNode } from '../model/task/task.ts';
import { filesUnder } from './folder-listing.ts';
import type { Plugins } from './plugins.ts';

/** Where a project from AutoPlayQA may keep its extensions. */
const PYTHON_FOLDERS = ['plugins', 'task', 'custom_actions'];
const PYTHON_DEPTH = 2;
const PORTING_HINT =
  'Python is not run. Port it to a plug-in in plugins/, as docs/plugins.md shows.';

/** Finds custom actions that neither Playproof nor a plug-in has. */
export async function checkCustomActions(
  nodes: Iterable<TaskNode>,
  plugins: Plugins,
): Promise<Complaint[]> {
  const used = [...nodes].flatMap(({ name: node, action }) =>
    action.type === 'custom' && !isBuiltIn(action.name) ? { node, name: action.name } : [],
  );
  if (used.length === 0) return [];

  const { actions, faults } = await plugins.load();
  const known = [...Object.keys(BUILT_IN_SCHEMAS), ...actions.keys()];
  const hasPython = (await pythonFiles(plugins.root)).length > 0;
  return used
    .filter(({ name }) => !actions.has(name))
    .map(({ node, name }) => {
      const otherwise = hasPython ? PORTING_HINT : `There are: ${known.join(', ')}.`;
      const remedy = faults[0] ?? (didYouMean(name, known).trim() || otherwise);
      const message = `There is no custom action "${name}". ${remedy}`;
      return error('unknown-action', ['nodes', node, 'action', 'name'], message);
    });
}

/** Plug-ins that do not load are errors. Python files, which never do, are warnings. */
export async function checkPlugins(plugins: Plugins): Promise<Problem[]> {
  const python = (await pythonFiles(plugins.root)).map((file): Problem => ({
    ...fileProblem(file, 'python-extension', PORTING_HINT),
    severity: 'warning',
  }));
  return [...(await plugins.load()).problems, ...python];
}

async function pythonFiles(root: string): Promise<string[]> {
  const found = await Promise.all(
    PYTHON_FOLDERS.map((name) => filesUnder(join(root, name), PYTHON_DEPTH)),
  );
  return found
    .flat()
    .map(({ path }) => path)
    .filter((path) => /(?<!__init__)\.py$/.test(path));
}
