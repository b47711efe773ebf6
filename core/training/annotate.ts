import { join } from 'node:path';
import { hasCode, PlayproofError } from '../base/errors.ts';
import { isFile, writeAtomically } from '../base/files.ts';
import { type Box, boxOf } from '../model/geometry.ts';
import { roundScore } from '../model/sighting.ts';
import { namesIn } from '../project/folder-listing.ts';
import { readImage } from '../vision/image-file.ts';
import { cutOut, type RgbaPicture } from '../vision/picture.ts';
import type { VisionWorkers } from '../vision/workers.ts';
import type { Detector } from '../vision/yolo/detector.ts';
import { classesOf } from './classes.ts';
import { labelFileOf, requireFramesIn } from './frame-files.ts';
import { formatLabels, labelAround } from './labels.ts';
import { drawPreview } from './preview.ts';
import type { StepContext } from './progress.ts';
import { type AnnotatedFrame, type Summary, summaryFileIn, writeSummary } from './summary.ts';

export interface AnnotateRequest {
  frames: string;
  out: string;
  detector: Detector;
  workers: VisionWorkers;
  conf: number;
  limit?: number;
}

export interface Annotated {
  frames: number;
  boxes: number;
  labels: string;
  preview: string;
  warnings: string[];
}

/** Writes a model's guesses as labels, for a person or an agent to correct. */
export async function annotate(request: AnnotateRequest, context: StepContext): Promise<Annotated> {
  const { out, detector, conf, limit } = request;
  const files = (await requireFramesIn(request.frames)).slice(0, limit);
  const [labels, preview] = [join(out, 'labels'), join(out, 'preview')];
  if (!isFile(summaryFileIn(out)) && (await namesIn(labels)).length > 0) {
    const message = `${labels} holds labels that "train annotate" did not write. Choose another --out.`;
    throw new PlayproofError('bad-argument', message);
  }

  const summary: Summary = { model: detector.name, conf, classes: classesOf(detector), frames: [] };
  const warnings: string[] = [];
  try {
    for (const [index, { name, image }] of files.entries()) {
      const picture = await readImage(image).catch((error: unknown) => {
        if (!hasCode(error, 'invalid-file')) throw error;
        warnings.push(error.message);
      });
      if (picture) summary.frames.push(await annotateFrame(name, picture, request, context));
      context.send({ stage: 'annotate', done: index + 1, total: files.length });
    }
  } finally {
    // What was done before a stop can be corrected and used.
    if (summary.frames.length > 0) await writeSummary(out, summary);
  }
  if (summary.frames.length === 0) throw new PlayproofError('invalid-file', warnings[0] ?? '');
  const boxes = summary.frames.reduce((sum, frame) => sum + frame.boxes.length, 0);
  return { frames: summary.frames.length, boxes, labels, preview, warnings };
}

async function annotateFrame(
  name: string,
  picture: RgbaPicture,
  { out, detector, workers, conf }: AnnotateRequest,
  { signal }: StepContext,
): Promise<AnnotatedFrame> {
  const cutout = cutOut(picture, boxOf(picture));
  const detections = await workers.models.run('detect', { cutout, detector, conf }, signal);
  const found = detections.flatMap(({ label, class_id, score, bbox }) => {
    const line = labelAround(class_id, bbox, picture);
    const box = { label, score: roundScore(score), bbox: bbox.map(Math.round) as Box };
    return line ? { line, box } : [];
  });

  const boxes = found.map(({ box }) => box);
  const text = formatLabels(found.map(({ line }) => line));
  await writeAtomically(join(out, 'preview', `${name}.jpg`), await drawPreview(picture, boxes));
  await writeAtomically(labelFileOf(join(out, 'labels'), name), text);
  return { name, width: picture.width, height: picture.height, boxes };
}
