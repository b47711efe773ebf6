import { z } from 'zod';
import { readText } from '../../base/files.ts';
import { LIMITS, MEGABYTE } from '../../base/limits.ts';
import { resolution } from '../../model/fields.ts';
import { problemSchema } from '../../model/problem.ts';
import { paramsSchema } from '../../model/suite/suite.ts';
import type { FoundCase } from '../../project/load-suite.ts';
import { draftSchema } from '../../project/sidecar.ts';
import { versionOf } from '../../project/version-token.ts';
import { ProjectFiles } from '../authoring/project-files.ts';
import { defineCommand } from '../command.ts';

const suiteText = z
  .string()
  .refine(
    (text) => Buffer.byteLength(text) <= LIMITS.suiteMegabytes * MEGABYTE,
    `is over the limit of ${LIMITS.suiteMegabytes} MB. Split the suite up.`,
  );

const named = z.strictObject({ name: z.string() });
const storedSchema = z.object({ file: z.string(), text: z.string(), version: z.string() });

export const listSuites = defineCommand({
  summary: "List the project's suites.",
  effect: 'read',
  input: z.strictObject({}),
  output: z.object({ suites: z.array(z.string()) }),
  run: async (_, { workspace }) => ({ suites: workspace.suites.names() }),
});

export const readSuite = defineCommand({
  summary: "Read a suite's text, valid or not, with its unsaved draft.",
  effect: 'read',
  input: named,
  output: storedSchema.extend({ draft: draftSchema.nullable() }),
  async run({ name }, { workspace }) {
    const { suites, queue } = workspace.service(ProjectFiles);
    await queue.drained();
    const file = suites.existingFileOf(name);
    const text = await readText(file);
    return { file, text, version: versionOf(text), draft: await suites.drafts.read(name) };
  },
});

export const inspectSuite = defineCommand({
  summary: "Check a suite's unsaved text, and tell which nodes and parameters its cases have.",
  effect: 'read',
  input: named.extend({ text: suiteText }),
  output: z.object({
    problems: z.array(problemSchema),
    /** The nodes that every case has, of those that load and are no recipes. */
    shared_nodes: z.array(z.string()),
    tasks: z.array(
      z.object({ name: z.string(), params: paramsSchema, screen: resolution.optional() }),
    ),
  }),
  async run({ name, text }, { workspace }) {
    const file = workspace.service(ProjectFiles).suites.fileOf(name);
    const { problems, cases } = await workspace.suites.inspect(file, text);
    const tasks = [...new Map(cases.map((each) => [each.task, each])).values()].map(
      ({ task, declared, loaded }) => ({
        name: task,
        params: declared,
        screen: loaded.task?.screen,
      }),
    );
    return { problems, shared_nodes: sharedNodes(cases), tasks };
  },
});

export const saveSuite = defineCommand({
  summary: "Save a suite's text, unless it has errors or the file is no longer at base_version.",
  effect: 'write',
  input: named.extend({ text: suiteText, base_version: z.string().optional() }),
  output: storedSchema.extend({ saved: z.boolean() }),
  run({ name, text, base_version }, { workspace }) {
    const { suites, queue } = workspace.service(ProjectFiles);
    return queue.run(() => suites.save(name, text, base_version));
  },
});

export const createSuite = defineCommand({
  summary: 'Make a suite that has no cases yet.',
  effect: 'write',
  input: named,
  output: z.object({}),
  async run({ name }, { workspace }) {
    const { suites, queue } = workspace.service(ProjectFiles);
    await queue.run(() => suites.create(name));
    return {};
  },
});

export const deleteSuite = defineCommand({
  summary: "Move a suite to the project's trash. Its tasks stay.",
  effect: 'write',
  input: named,
  output: z.object({ id: z.string() }),
  async run({ name }, { workspace }) {
    const { suites, queue } = workspace.service(ProjectFiles);
    return { id: await queue.run(() => suites.delete(name)) };
  },
});

export const restoreSuite = defineCommand({
  summary: 'Bring a suite back from the trash, by the id that suite.delete gave.',
  effect: 'write',
  input: z.strictObject({ id: z.string() }),
  output: named,
  async run({ id }, { workspace }) {
    const { suites, queue } = workspace.service(ProjectFiles);
    return { name: await queue.run(() => suites.restore(id)) };
  },
});

function sharedNodes(cases: FoundCase[]): string[] {
  const [first, ...others] = cases
    .filter(({ isRecipe }) => !isRecipe)
    .flatMap(({ loaded }) => loaded.task ?? []);
  const names = [...(first?.nodes.keys() ?? [])];
  return names.filter((name) => others.every(({ nodes }) => nodes.has(name)));
}
