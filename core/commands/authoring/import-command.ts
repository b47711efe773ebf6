import { join, resolve } from 'node:path';
import { z } from 'zod';
import { PlayproofError } from '../../base/errors.ts';
import { isFolder } from '../../base/files.ts';
import { LIMITS, MEGABYTE } from '../../base/limits.ts';
import { formatValue, styleOf } from '../../model/edit/json-format.ts';
import { nonEmpty, resolution } from '../../model/fields.ts';
import type { JsonObject } from '../../model/json-value.ts';
import { problemSchema } from '../../model/problem.ts';
import { readBundle } from '../../project/maa/bundle.ts';
import { convertPipeline } from '../../project/maa/convert.ts';
import { chooseEntry } from '../../project/maa/entry.ts';
import { Images } from '../../project/maa/images.ts';
import { defineCommand } from '../command.ts';
import { ProjectFiles } from './project-files.ts';

export const importPipeline = defineCommand({
  summary: 'Make a task of a MaaFramework pipeline, and list by node what cannot be carried over.',
  effect: 'write',
  input: z.strictObject({
    files: z.array(nonEmpty).min(1),
    entry: nonEmpty.optional(),
    images: nonEmpty.optional(),
    name: nonEmpty.optional(),
    /** What the pipeline's coordinates refer to. Its short side is 720 unless its host chose otherwise. */
    screen: resolution.default([1280, 720]),
    overwrite: z.boolean().default(false),
  }),
  output: z.object({
    name: z.string(),
    path: z.string(),
    entry: z.string(),
    nodes: z.number(),
    templates: z.number(),
    notes: z.array(z.object({ node: z.string(), field: z.string(), message: z.string() })),
    problems: z.array(problemSchema),
  }),
  async run(input, { workspace }) {
    const { taskLibrary, templates, queue } = workspace.service(ProjectFiles);
    const { nodes, defaults, root } = await readBundle(input.files);
    const entry = chooseEntry(nodes, input.entry);
    const {
      name = entry,
      overwrite,
      screen: [width, height],
    } = input;
    if (!overwrite && workspace.tasks.names().includes(name)) {
      const message =
        `There is already a task "${name}". Choose another name. ` +
        'On the command line that is --name, and --overwrite replaces the task.';
      throw new PlayproofError('bad-argument', message);
    }
    taskLibrary.checkRoomFor(name, overwrite);
    if (input.images !== undefined && !isFolder(input.images)) {
      throw new PlayproofError(
        'bad-argument',
        `There is no folder ${resolve(input.images)}. Name the bundle's image folder.`,
      );
    }

    const images = await Images.open(resolve(input.images ?? join(root, 'image')), name);
    const pipeline = { nodes, defaults, entry, screen: { width, height } };
    // The first pass tells which images are in use. Their names are known only once they are added.
    const { task: draft, notes } = convertPipeline({
      ...pipeline,
      templatesFor: images.templatesFor,
    });
    assertReadable(textOf(draft), root);
    const pngs = await images.encodeUsed();

    const path = await queue.run(async () => {
      taskLibrary.checkRoomFor(name, overwrite);
      const added = await templates.addAll(pngs);
      const { task } = convertPipeline({
        ...pipeline,
        templatesFor: (...image) =>
          images.templatesFor(...image).map((each) => added.get(each) ?? each),
      });
      return taskLibrary.add(name, textOf(task), overwrite);
    });
    const { problems } = await workspace.tasks.load(path);
    return { name, path, entry, nodes: nodes.size, templates: pngs.size, notes, problems };
  },
});

function textOf(task: JsonObject): string {
  return `${formatValue(task, 0, styleOf(''))}\n`;
}

/** A task that is too large could be written, but never read again. */
function assertReadable(text: string, bundle: string): void {
  if (Buffer.byteLength(text) <= LIMITS.textMegabytes * MEGABYTE) return;
  const message = `The pipeline in ${bundle} makes a task of more than ${LIMITS.textMegabytes} MB. Import fewer of its files at a time.`;
  throw new PlayproofError('invalid-file', message);
}
