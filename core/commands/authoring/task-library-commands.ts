import { z } from 'zod';
import { deletedSchema } from '../../project/trash.ts';
import { packageName } from '../../model/fields.ts';
import { defineCommand } from '../command.ts';
import { ProjectFiles } from './project-files.ts';

const named = z.object({ name: z.string() });
const pixels = z.int().positive();

export const createTask = defineCommand({
  summary: 'Make a task or a recipe with one step, which restarts the package if one is given.',
  effect: 'write',
  input: z.strictObject({
    name: z.string(),
    screen: z.tuple([pixels, pixels]).optional(),
    package: packageName.optional(),
    recipe: z.boolean().optional(),
  }),
  output: named,
  async run({ name, ...starter }, { workspace }) {
    const { taskLibrary, queue } = workspace.service(ProjectFiles);
    await queue.run(() => taskLibrary.create(name, starter));
    return { name };
  },
});

export const duplicateTask = defineCommand({
  summary: 'Copy a task and its layout. Without "to", the name gets a number.',
  effect: 'write',
  input: z.strictObject({ name: z.string(), to: z.string().optional() }),
  output: named,
  async run({ name, to }, { workspace }) {
    const { taskLibrary, queue } = workspace.service(ProjectFiles);
    return { name: await queue.run(() => taskLibrary.duplicate(name, to)) };
  },
});

export const renameTask = defineCommand({
  summary: 'Rename a task. Its layout, its unsaved draft and the suites that list it follow.',
  effect: 'write',
  input: z.strictObject({ name: z.string(), to: z.string() }),
  output: named.extend({ rewritten: z.array(z.string()) }),
  async run({ name, to }, { workspace }) {
    const { taskLibrary, queue } = workspace.service(ProjectFiles);
    return { name: to, rewritten: await queue.run(() => taskLibrary.rename(name, to)) };
  },
});

export const deleteTask = defineCommand({
  summary: "Move a task to the project's trash, and say which suites still list it.",
  effect: 'write',
  input: z.strictObject({ name: z.string() }),
  output: z.object({ id: z.string(), suites: z.array(z.string()) }),
  run({ name }, { workspace }) {
    const { taskLibrary, caseUses, queue } = workspace.service(ProjectFiles);
    return queue.run(async () => {
      const suites = await caseUses.suitesListing(name);
      return { id: await taskLibrary.delete(name), suites };
    });
  },
});

export const listDeletedTasks = defineCommand({
  summary: 'List the tasks in the trash, newest first.',
  effect: 'read',
  input: z.strictObject({}),
  output: z.object({ deleted: z.array(deletedSchema) }),
  async run(_, { workspace }) {
    const { taskLibrary, queue } = workspace.service(ProjectFiles);
    await queue.drained();
    return { deleted: await taskLibrary.trash.list() };
  },
});

export const restoreTask = defineCommand({
  summary: 'Take a task out of the trash. A name that has been taken since gets a number.',
  effect: 'write',
  input: z.strictObject({ id: z.string() }),
  output: named,
  async run({ id }, { workspace }) {
    const { taskLibrary, queue } = workspace.service(ProjectFiles);
    return { name: await queue.run(() => taskLibrary.restore(id)) };
  },
});
