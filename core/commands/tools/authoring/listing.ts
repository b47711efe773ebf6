import { join } from 'node:path';
import { z } from 'zod';
import { staysInside } from '../../../base/confine.ts';
import { readText } from '../../../base/files.ts';
import { installedPath } from '../../../base/installation.ts';
import { JsonDocument } from '../../../model/json-document.ts';
import { valueAt } from '../../../model/json-value.ts';
import { BUILT_IN_SCHEMAS } from '../../../model/task/built-in-actions.ts';
import { mergeNodes } from '../../../model/task/merge.ts';
import { portablePath } from '../../../project/file-names.ts';
import { filesUnder } from '../../../project/folder-listing.ts';
import { readJsonDocument } from '../../../project/json-file.ts';
import { nothing } from '../arguments.ts';
import { defineTool } from '../tool.ts';

/** Pages of the manual, which ship with the package. */
const PAGES = {
  task: ['tasks', 'actions', 'recognition'],
  recipe: ['recipes'],
  suite: ['suites'],
};

const lister = { effect: 'read', failure: 'error', input: nothing } as const;
const names = z.array(z.string());

export const getTaskSchema = defineTool({
  summary: 'Read the reference of the task format, or of recipes or suites.',
  effect: 'read',
  failure: 'error',
  input: z.strictObject({ topic: z.enum(['task', 'recipe', 'suite']).default('task') }),
  output: z.string(),
  async run({ topic }) {
    const pages = PAGES[topic].map((page) => readText(installedPath('docs', `${page}.md`)));
    // The padding of tables is for people, and would cost an agent tokens.
    return (await Promise.all(pages))
      .join('\n')
      .replace(/ {2,}\|/g, ' |')
      .replace(/-{4,}/g, '---');
  },
});

export const listTasks = defineTool({
  ...lister,
  summary: "List the project's tasks and recipes.",
  output: names,
  run: async (_, { workspace }) => workspace.tasks.names(),
});

export const listSuites = defineTool({
  ...lister,
  summary: "List the project's suites.",
  output: names,
  run: async (_, { workspace }) => workspace.suites.names(),
});

export const listCustomActions = defineTool({
  ...lister,
  summary: 'List the names that an action of type "custom" can have.',
  output: names,
  async run(_, { workspace }) {
    const { actions } = await workspace.assets.plugins.load();
    return [...Object.keys(BUILT_IN_SCHEMAS), ...actions.keys()].sort();
  },
});

export const listIncludes = defineTool({
  ...lister,
  summary: 'List the fragments in common/ that a task can include, with their nodes.',
  output: z.array(z.object({ path: z.string(), description: z.string(), nodes: names })),
  async run(_, { workspace }) {
    const { root, tasksFolder } = workspace.project;
    const files = (await filesUnder(join(tasksFolder, 'common')))
      .map(({ path }) => path)
      .filter((path) => path.endsWith('.json') && staysInside(root, path));
    const fragments = await Promise.all(files.sort().map(readJsonDocument));
    return fragments
      .filter((each) => each instanceof JsonDocument)
      .map((fragment) => {
        const description = valueAt(fragment.value, ['description']);
        return {
          path: portablePath(tasksFolder, fragment.file),
          description: typeof description === 'string' ? description : '',
          nodes: [...mergeNodes(fragment, []).sources.keys()].sort(),
        };
      });
  },
});
