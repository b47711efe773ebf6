import { sep } from 'node:path';
import { z } from 'zod';
import { isFile } from '../base/files.ts';
import type { DataLayout } from './data-yaml.ts';
import { type FrameFile, framesIn, labelFileOf } from './frame-files.ts';
import { type Label, readLabels } from './labels.ts';
import { countBoxes, type Example, type Placed, type Split, SPLITS } from './split.ts';

const FEWEST_BOXES = 10;

export interface LabelledFrame extends FrameFile, Example {
  labels: Label[];
}

const perSplit = { train: z.number(), val: z.number() };

export const censusSchema = z.object({
  frames: z.object({ ...perSplit, negative: z.number() }),
  /** The boxes of each class, in the order of their ids. */
  classes: z.array(z.object({ name: z.string(), ...perSplit })),
  warnings: z.array(z.string()),
});
export type Census = z.infer<typeof censusSchema>;

export function labelled(frame: FrameFile, labels: Label[]): LabelledFrame {
  return { ...frame, labels, classIds: labels.map(({ classId }) => classId) };
}

/** Every frame of a data set. As for Ultralytics, one without a label file is a negative. */
export async function readFrames(
  layout: DataLayout,
  signal: AbortSignal,
): Promise<Placed<LabelledFrame>[]> {
  const frames: Placed<LabelledFrame>[] = [];
  for (const split of SPLITS) {
    for (const frame of await framesIn(layout[split])) {
      signal.throwIfAborted();
      const file = labelFileOf(labelsBeside(layout[split]), frame.name);
      const labels = isFile(file) ? await readLabels(file, layout.names.length) : [];
      frames.push({ ...labelled(frame, labels), split });
    }
  }
  return frames;
}

/** Ultralytics' rule: the last `images` in the path becomes `labels`. */
function labelsBeside(images: string): string {
  const parts = images.split(sep);
  const last = parts.lastIndexOf('images');
  return last < 0 ? images : parts.with(last, 'labels').join(sep);
}

export function takeCensus(frames: Placed[], names: string[]): Census {
  const on = (side: Split): Placed[] => frames.filter(({ split }) => split === side);
  const [trained, validated] = [countBoxes(on('train')), countBoxes(on('val'))];
  const classes = names.map((name, id) => ({
    name,
    train: trained.get(id) ?? 0,
    val: validated.get(id) ?? 0,
  }));
  const negative = frames.filter(({ classIds }) => classIds.length === 0).length;
  return {
    frames: { train: on('train').length, val: on('val').length, negative },
    classes,
    warnings: classes.flatMap(shortcomingsOf),
  };
}

function shortcomingsOf({ name, train, val }: Census['classes'][number]): string[] {
  const warnings: string[] = [];
  if (train + val < FEWEST_BOXES) {
    warnings.push(`"${name}" has fewer than ${FEWEST_BOXES} boxes. Label more of it.`);
  }
  if (val === 0) {
    warnings.push(`"${name}" has no box to validate on. Label it in frames of another name.`);
  }
  return warnings;
}
