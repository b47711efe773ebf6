import { stat } from 'node:fs/promises';
import { z } from 'zod';
import { stampOf } from '../../project/folder-listing.ts';
import type { TemplateUse } from '../../project/template-uses.ts';
import { deletedSchema } from '../../project/trash.ts';
import { defineCommand } from '../command.ts';
import { ProjectFiles } from './project-files.ts';

const usersSchema = z.array(z.object({ task: z.string(), node: z.string().nullable() }));

/** Each once, though a node may name a template twice. */
function usersOf(uses: TemplateUse[] = []): z.infer<typeof usersSchema> {
  const users = new Map(
    uses.map(({ task, node }) => [JSON.stringify([task, node]), { task, node }]),
  );
  return [...users.values()];
}

export const listTemplates = defineCommand({
  summary: "List the project's templates, with who uses each and what makes one unusable.",
  effect: 'read',
  input: z.strictObject({}),
  output: z.object({
    templates: z.array(
      z.object({
        name: z.string(),
        version: z.string(),
        width: z.number(),
        height: z.number(),
        used_by: usersSchema,
        flaw: z.string().nullable(),
      }),
    ),
  }),
  async run(_, { workspace, signal }) {
    const { templates, uses } = workspace.service(ProjectFiles);
    const [files, usesByPath] = await Promise.all([templates.list(), uses.all()]);
    const listed = [];
    for (const file of files) {
      signal.throwIfAborted();
      const details = await templates.details.get(file);
      const used_by = usersOf(usesByPath.get(file.path));
      listed.push({ name: file.name, version: file.stamp, ...details, used_by });
    }
    return { templates: listed };
  },
});

export const readTemplate = defineCommand({
  summary: 'Read a template as a PNG.',
  effect: 'read',
  input: z.strictObject({ name: z.string() }),
  output: z.object({ png: z.instanceof(Uint8Array), version: z.string() }),
  async run({ name }, { workspace }) {
    const { templates } = workspace.service(ProjectFiles);
    const path = templates.find(name);
    const version = stampOf(await stat(path));
    return { png: await templates.readPng(path), version };
  },
});

export const saveTemplate = defineCommand({
  summary: 'Save an image as a template. Without overwrite, a name that is taken gets a number.',
  effect: 'write',
  input: z.strictObject({
    name: z.string(),
    png: z.instanceof(Uint8Array),
    overwrite: z.boolean().default(false),
  }),
  output: z.object({ name: z.string() }),
  async run({ name, png, overwrite }, { workspace }) {
    const { templates, queue } = workspace.service(ProjectFiles);
    return { name: await queue.run(() => templates.save(name, png, overwrite)) };
  },
});

export const renameTemplate = defineCommand({
  summary: 'Rename a template, also in every task and fragment that uses it.',
  effect: 'write',
  input: z.strictObject({ name: z.string(), to: z.string() }),
  output: z.object({ name: z.string(), rewritten: z.array(z.string()) }),
  run({ name, to }, { workspace }) {
    const { templateLibrary, queue } = workspace.service(ProjectFiles);
    return queue.run(() => templateLibrary.rename(name, to));
  },
});

export const deleteTemplate = defineCommand({
  summary: "Move a template to the project's trash, and say who still uses it.",
  effect: 'write',
  input: z.strictObject({ name: z.string() }),
  output: z.object({ id: z.string(), used_by: usersSchema }),
  run({ name }, { workspace }) {
    const { templateLibrary, templates, uses, queue } = workspace.service(ProjectFiles);
    return queue.run(async () => {
      const used_by = usersOf((await uses.all()).get(templates.find(name)));
      return { id: await templateLibrary.delete(name), used_by };
    });
  },
});

export const listDeletedTemplates = defineCommand({
  summary: 'List the templates in the trash, newest first.',
  effect: 'read',
  input: z.strictObject({}),
  output: z.object({ deleted: z.array(deletedSchema) }),
  async run(_, { workspace }) {
    const { templateLibrary, queue } = workspace.service(ProjectFiles);
    await queue.drained();
    return { deleted: await templateLibrary.trash.list() };
  },
});

export const restoreTemplate = defineCommand({
  summary: 'Take a template out of the trash. A name that has been taken since gets a number.',
  effect: 'write',
  input: z.strictObject({ id: z.string() }),
  output: z.object({ name: z.string() }),
  async run({ id }, { workspace }) {
    const { templateLibrary, queue } = workspace.service(ProjectFiles);
    return { name: await queue.run(() => templateLibrary.restore(id)) };
  },
});
