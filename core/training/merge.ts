import { copyFile, readdir, writeFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { staysInside } from '../base/confine.ts';
import { PlayproofError } from '../base/errors.ts';
import { isFile, makeFolder, statOf } from '../base/files.ts';
import { DATA_FILE, formatDataYaml, readDataYaml } from './data-yaml.ts';
import { type Census, labelled, type LabelledFrame, readFrames, takeCensus } from './dataset.ts';
import { labelFileOf, requireFolder, requireFramesIn } from './frame-files.ts';
import { formatLabels, readLabels } from './labels.ts';
import type { StepContext } from './progress.ts';
import { replaceFolder } from './replace-folder.ts';
import { type Placed, splitFrames, SPLITS } from './split.ts';

const DEFAULT_RATIO = 0.15;
/** What Finder and Explorer leave in a folder that has been looked at. */
const LITTER = ['.DS_Store', 'Thumbs.db', 'desktop.ini'];
const DATASET_ENTRIES = new Set([DATA_FILE, 'images', 'labels', ...LITTER]);

/** Its paths are absolute. */
export interface MergeRequest {
  base?: string;
  images: string;
  labels: string;
  out: string;
  newClasses: string[];
  prefix: string;
  ratio?: number;
  seed: number;
  force: boolean;
}

/** Writes the base and the new frames as a new data set. Nothing is written unless all is valid. */
export async function merge(
  request: MergeRequest,
  context: StepContext,
): Promise<Census & { data: string; added: number }> {
  const layout = request.base === undefined ? undefined : await readDataYaml(request.base);
  const names = [...new Set([...(layout?.names ?? []), ...request.newClasses])];
  if (names.length === 0) {
    const message = 'Name the classes with --new-classes, or give a --base that has them.';
    throw new PlayproofError('bad-argument', message);
  }
  const base = layout ? await readFrames(layout, context.signal) : [];
  const { added, skipped } = await readNewFrames(request, names.length, context.signal);
  refuseClashes(base, added);
  const sources = layout ? [layout.train, layout.val] : [];
  await refuseLoss(request, [request.images, request.labels, ...sources]);

  const baseRatio = base.filter(({ split }) => split === 'val').length / base.length;
  const ratio = request.ratio ?? (baseRatio || DEFAULT_RATIO);
  const frames = [...base, ...splitFrames(base, added, { ratio, seed: request.seed })];
  await replaceFolder(request.out, (folder) => writeDataset(folder, frames, names, context));

  const census = takeCensus(frames, names);
  const unlabelled = skipped.map((image) => `${image} has no label file, and is left out.`);
  const warnings = [...unlabelled, ...census.warnings];
  return { data: join(request.out, DATA_FILE), added: added.length, ...census, warnings };
}

async function readNewFrames(
  { images, labels, prefix }: MergeRequest,
  classCount: number,
  signal: AbortSignal,
): Promise<{ added: LabelledFrame[]; skipped: string[] }> {
  requireFolder(labels);
  const added: LabelledFrame[] = [];
  const skipped: string[] = [];
  for (const { name, image } of await requireFramesIn(images)) {
    signal.throwIfAborted();
    const file = labelFileOf(labels, name);
    const frame = { name: prefix + name, image };
    if (isFile(file)) added.push(labelled(frame, await readLabels(file, classCount)));
    else skipped.push(image);
  }
  if (added.length > 0) return { added, skipped };
  throw new PlayproofError('bad-argument', `${labels} has no label for any image in ${images}.`);
}

function refuseClashes(base: LabelledFrame[], added: LabelledFrame[]): void {
  // On Windows and macOS, names that differ only in case are one file.
  const taken = new Set(base.map(({ name }) => name.toLowerCase()));
  const clash = added.find(({ name }) => taken.has(name.toLowerCase()));
  if (!clash) return;
  const message = `The base already has a frame "${clash.name}". Tell the new ones apart with --new-prefix.`;
  throw new PlayproofError('bad-argument', message);
}

/** Even with `force`, only a data set is replaced, and never one that is being read. */
async function refuseLoss({ out, force }: MergeRequest, sources: string[]): Promise<void> {
  const stats = statOf(out);
  if (!stats) return;
  const refusal = (why: string): PlayproofError =>
    new PlayproofError('bad-argument', `${out} ${why}`);
  if (!stats.isDirectory()) throw refusal('is a file. Choose another --out.');
  const entries = await readdir(out);
  if (entries.length === 0) return;

  if (sources.some((path) => staysInside(out, path))) {
    throw refusal('holds what is being merged. Choose another --out.');
  }
  if (!entries.includes(DATA_FILE) || !entries.every((name) => DATASET_ENTRIES.has(name))) {
    throw refusal('holds more than a data set. Choose another --out.');
  }
  if (!force) throw refusal('already holds a data set. Replace it with --force.');
}

async function writeDataset(
  folder: string,
  frames: Placed<LabelledFrame>[],
  names: string[],
  { signal, send }: StepContext,
): Promise<void> {
  for (const split of SPLITS) {
    makeFolder(join(folder, 'images', split));
    makeFolder(join(folder, 'labels', split));
  }
  for (const [index, { name, image, labels, split }] of frames.entries()) {
    signal.throwIfAborted();
    await copyFile(image, join(folder, 'images', split, name + extname(image)));
    await writeFile(labelFileOf(join(folder, 'labels', split), name), formatLabels(labels));
    send({ stage: 'merge', done: index + 1, total: frames.length });
  }
  const layout = { train: 'images/train', val: 'images/val', names };
  await writeFile(join(folder, DATA_FILE), formatDataYaml(layout));
}
