import { join } from 'node:path';
import { z } from 'zod';
import { PlayproofError } from '../base/errors.ts';
import { isFile, writeAtomically } from '../base/files.ts';
import { formatVersion } from '../model/fields.ts';
import { boxSchema } from '../model/sighting.ts';
import { readJsonFile } from '../project/json-file.ts';

const VERSION = 1;

const summarySchema = z.object({
  schema_version: formatVersion(VERSION),
  model: z.string(),
  conf: z.number(),
  classes: z.array(z.string()),
  frames: z.array(
    z.object({
      name: z.string().regex(/^[^\\/]+$/, 'must be a name, not a path.'),
      width: z.int().min(1),
      height: z.int().min(1),
      /** In the order of the label file's lines, and of the preview's numbers. */
      boxes: z.array(z.object({ label: z.string(), score: z.number(), bbox: boxSchema })),
    }),
  ),
});

/** What `annotate` found, which `apply` builds on. */
export type Summary = Omit<z.infer<typeof summarySchema>, 'schema_version'>;
export type AnnotatedFrame = Summary['frames'][number];

export function summaryFileIn(folder: string): string {
  return join(folder, 'summary.json');
}

export async function readSummary(folder: string): Promise<Summary> {
  if (isFile(summaryFileIn(folder))) return readJsonFile(summaryFileIn(folder), summarySchema);
  const message = `${folder} has no summary.json. Give --out the folder that "train annotate" wrote.`;
  throw new PlayproofError('bad-argument', message);
}

export function writeSummary(folder: string, summary: Summary): Promise<void> {
  const { frames, ...head } = summary;
  // A line for each frame keeps thousands of them readable, and within the limit on a text file.
  const lines = frames.map((frame) => JSON.stringify(frame)).join(',\n');
  const opening = JSON.stringify({ schema_version: VERSION, ...head }).slice(0, -1);
  return writeAtomically(summaryFileIn(folder), `${opening},"frames":[\n${lines}\n]}\n`);
}
