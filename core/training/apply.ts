import { join } from 'node:path';
import { writeAtomically } from '../base/files.ts';
import { namesIn } from '../project/folder-listing.ts';
import { readEdits } from './edits.ts';
import { labelFileOf } from './frame-files.ts';
import { formatLabels, type Label, readLabels } from './labels.ts';
import type { StepContext } from './progress.ts';
import { readSummary } from './summary.ts';

export interface Applied {
  frames: number;
  changed: number;
  boxes: number;
  labels: string;
  new_classes: string[];
  warnings: string[];
}

/** Writes `labels_final/` from `labels/` and the edits. It starts afresh, so it can be repeated. */
export async function applyEdits(
  editsFile: string,
  out: string,
  { signal, send }: StepContext,
): Promise<Applied> {
  const summary = await readSummary(out);
  const { replaced, dropped, newClasses, warnings } = await readEdits(editsFile, summary);
  // A model that names no classes can have any id.
  const classCount = summary.classes.length || Infinity;
  const folder = join(out, 'labels_final');

  const files = new Map<string, Label[]>();
  for (const { name } of summary.frames) {
    const guessed = await readLabels(labelFileOf(join(out, 'labels'), name), classCount);
    const kept = guessed.filter((_, number) => !dropped.get(name)?.includes(number));
    files.set(labelFileOf(folder, name), replaced.get(name) ?? kept);
  }

  for (const [index, [file, labels]] of [...files].entries()) {
    signal.throwIfAborted();
    await writeAtomically(file, formatLabels(labels));
    send({ stage: 'apply', done: index + 1, total: files.size });
  }
  const present = (await namesIn(folder)).map((name) => join(folder, name));
  const stale = present.filter((file) => !files.has(file));
  const outdated = stale.map(
    (file) => `${file} is of no frame in summary.json, and is left as it is.`,
  );

  return {
    frames: files.size,
    changed: new Set([...replaced.keys(), ...dropped.keys()]).size,
    boxes: [...files.values()].flat().length,
    labels: folder,
    new_classes: newClasses,
    warnings: [...warnings, ...outdated],
  };
}
