import { stat } from 'node:fs/promises';
import { z } from 'zod';
import { stampOf } from '../../project/folder-listing.ts';
import type { TemplateUse } from '../../project/template-uses.ts';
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
