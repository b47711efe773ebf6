import { z } from 'zod';
import { readText } from '../../base/files.ts';
import { LIMITS, MEGABYTE } from '../../base/limits.ts';
import { problemSchema } from '../../model/problem.ts';
import { draftSchema, positionsSchema } from '../../project/sidecar.ts';
import { versionOf } from '../../project/version-token.ts';
import { defineCommand } from '../command.ts';
import { ProjectFiles } from './project-files.ts';

/** Anything larger could be written, but never read again. */
export const taskText = z
  .string()
  .refine(
    (text) => Buffer.byteLength(text) <= LIMITS.textMegabytes * MEGABYTE,
    `is over the limit of ${LIMITS.textMegabytes} MB. Split the task up.`,
  );

const inspectionSchema = z.object({
  fragments: z.array(z.object({ file: z.string(), text: z.string() })),
  problems: z.array(problemSchema),
});

export const readTask = defineCommand({
  summary: "Read a task's text, valid or not, with its fragments, layout and unsaved draft.",
  effect: 'read',
  input: z.strictObject({ name: z.string() }),
  output: inspectionSchema.extend({
    name: z.string(),
    file: z.string(),
    text: z.string(),
    version: z.string(),
    layout: positionsSchema,
    draft: draftSchema.nullable(),
  }),
  async run({ name }, { workspace, signal }) {
    const { tasks, checker, queue } = workspace.service(ProjectFiles);
    await queue.drained();
    const file = tasks.existingFileOf(name);
    const text = await readText(file);
    const [inspection, layout, draft] = await Promise.all([
      checker.inspect(file, text, signal),
      tasks.layouts.read(name),
      tasks.drafts.read(name),
    ]);
    const version = versionOf(text);
    return { name, file, text, version, ...inspection, layout: layout ?? [], draft };
  },
});

export const inspectTaskText = defineCommand({
  summary: "Read the fragments of a task's unsaved text, and check its includes and templates.",
  effect: 'read',
  input: z.strictObject({ name: z.string(), text: taskText }),
  output: inspectionSchema,
  async run({ name, text }, { workspace, signal }) {
    const { tasks, checker } = workspace.service(ProjectFiles);
    return checker.inspect(tasks.fileOf(name), text, signal);
  },
});

export const saveTask = defineCommand({
  summary: "Save a task's text, unless it has errors or the file is no longer at base_version.",
  effect: 'write',
  input: z.strictObject({ name: z.string(), text: taskText, base_version: z.string().optional() }),
  output: z.discriminatedUnion('saved', [
    z.object({ saved: z.literal(true), version: z.string() }),
    z.object({ saved: z.literal(false), version: z.string(), text: z.string() }),
  ]),
  run({ name, text, base_version }, { workspace }) {
    const { tasks, queue } = workspace.service(ProjectFiles);
    return queue.run(() => tasks.save(name, text, base_version));
  },
});

export const saveLayout = defineCommand({
  summary: "Save where a task's nodes stand on the canvas.",
  effect: 'write',
  input: z.strictObject({ name: z.string(), positions: positionsSchema }),
  output: z.object({}),
  async run({ name, positions }, { workspace }) {
    const { tasks, queue } = workspace.service(ProjectFiles);
    tasks.checkName(name);
    await queue.run(() => tasks.layouts.write(name, positions));
    return {};
  },
});

export const saveDraft = defineCommand({
  summary:
    "Keep a task's or a suite's unsaved text, so that it survives a crash. Null discards it.",
  effect: 'write',
  input: z.strictObject({
    name: z.string(),
    kind: z.enum(['task', 'suite']).default('task'),
    draft: draftSchema.nullable(),
  }),
  output: z.object({}),
  async run({ name, kind, draft }, { workspace }) {
    const { tasks, suites, queue } = workspace.service(ProjectFiles);
    const files = kind === 'suite' ? suites : tasks;
    files.checkName(name);
    await queue.run(() => files.drafts.write(name, draft));
    return {};
  },
});
