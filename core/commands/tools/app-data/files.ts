import { isUtf8 } from 'node:buffer';
import { z } from 'zod';
import { prepareWrite } from '../../../device/app-data/data-changes.ts';
import { dataPath } from '../../../device/app-data/data-paths.ts';
import { anApp } from '../apps/arguments.ts';
import { succeeded } from '../arguments.ts';
import { defineTool } from '../tool.ts';
import { aDataPath, answeringOk, dataChange, withData } from './reach.ts';

const MOST_ENTRIES = 1000;
/** Even where every byte has to be escaped, the reply then stays whole. */
const MOST_BYTES_READ = 60_000;
const LONGEST_CONTENT = 1_000_000;

const encoding = z.enum(['utf8', 'base64']);

export const listAppFiles = defineTool({
  summary: "List the files in an app's private folder.",
  effect: 'privileged',
  onlyReads: true,
  input: anApp.extend({ path: aDataPath.default(''), depth: z.int().min(1).max(20).default(3) }),
  output: succeeded.extend({
    entries: z.array(z.object({ path: z.string(), kind: z.string(), bytes: z.number() })),
    truncated: z.boolean(),
  }),
  run: (input, call) =>
    withData(input, call, async (folder) => {
      const { path: place } = await folder.require(dataPath(input.path), 'folder', call.signal);
      const all = await folder.list(place, input.depth, call.signal);
      const entries = all
        .slice(0, MOST_ENTRIES)
        .map(({ path, kind, bytes }) => ({ path, kind, bytes }));
      return { ok: true as const, entries, truncated: all.length > MOST_ENTRIES };
    }),
});

export const readAppFile = defineTool({
  summary: "Read the first 60 kB of an app's private file, as text or else base64.",
  effect: 'privileged',
  onlyReads: true,
  input: anApp.extend({ path: aDataPath }),
  output: succeeded.extend({
    content: z.string(),
    encoding,
    bytes: z.number(),
    truncated: z.boolean(),
  }),
  run: (input, call) =>
    withData(input, call, async (folder) => {
      const file = await folder.require(dataPath(input.path), 'file', call.signal);
      const start = await folder.read(file, call.signal, MOST_BYTES_READ);
      const truncated = file.bytes > start.length;
      return { ok: true as const, ...contentOf(start, truncated), bytes: file.bytes, truncated };
    }),
});

const writeInput = anApp
  .extend({
    path: aDataPath.min(1),
    content: z.string().max(LONGEST_CONTENT),
    encoding: encoding.default('utf8'),
  })
  .refine((input) => input.encoding === 'utf8' || z.base64().safeParse(input.content).success, {
    path: ['content'],
    error: 'is not base64.',
  });

export const writeAppFile = defineTool({
  summary: 'Stop an app, and write or replace one of its private files.',
  effect: 'privileged',
  destroys: true,
  input: writeInput,
  output: succeeded,
  ...dataChange(async (input: z.infer<typeof writeInput>, folder, { signal }) => {
    const path = dataPath(input.path);
    const content = Buffer.from(input.content, input.encoding);
    return answeringOk(await prepareWrite(folder, { path, content }, signal));
  }),
});

function contentOf(
  bytes: Buffer,
  isCut: boolean,
): { content: string; encoding: z.infer<typeof encoding> } {
  // A cut can fall inside a character.
  const text = (isCut ? [0, 1, 2, 3] : [0])
    .map((spare) => bytes.subarray(0, bytes.length - spare))
    .find((part) => isUtf8(part) && !part.includes(0));
  return text
    ? { content: text.toString(), encoding: 'utf8' }
    : { content: bytes.toString('base64'), encoding: 'base64' };
}
