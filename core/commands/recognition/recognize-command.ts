import { dirname, join, resolve } from 'node:path';
import { z } from 'zod';
import { PlayproofError } from '../../base/errors.ts';
import { isFolder } from '../../base/files.ts';
import { Look } from '../../engine/look.ts';
import { nonEmpty } from '../../model/fields.ts';
import { distance, formatBox, type Point } from '../../model/geometry.ts';
import { isError } from '../../model/problem.ts';
import { boxSchema, pointSchema, type Sighting } from '../../model/sighting.ts';
import { checkRecognition } from '../../model/task/check-recognition.ts';
import { describeRecognition, leavesOf, recognitionSchema } from '../../model/task/recognition.ts';
import { readJsonFile } from '../../project/json-file.ts';
import { TemplateStore } from '../../project/template-store.ts';
import { type Frame, stillFrame } from '../../vision/frame.ts';
import { readImage } from '../../vision/image-file.ts';
import { Vision } from '../../vision/recognizer.ts';
import type { VisionAssets } from '../../vision/search.ts';
import { type Call, defineCommand } from '../command.ts';

const DEFAULT_TOLERANCE_PX = 10;

const caseSchema = z.object({
  image: nonEmpty,
  recognition: recognitionSchema.superRefine((recognition, context) => {
    for (const { path, message } of checkRecognition(recognition).filter(isError)) {
      context.addIssue({ code: 'custom', path, message: `is wrong. ${message}` });
    }
  }),
  /** The right answer. Without it the case is tried but not judged. */
  hit: z.boolean().optional(),
  center: pointSchema.optional(),
  all: z.array(pointSchema).optional(),
  within: z.number().min(0).default(DEFAULT_TOLERANCE_PX),
});
type Case = z.infer<typeof caseSchema>;

const resultSchema = z.object({
  hit: z.boolean(),
  center: pointSchema.nullable(),
  score: z.number(),
  all: z.array(pointSchema),
  ms: z.number(),
  image: z.string(),
  wanted: z.string(),
  bbox: boxSchema.nullable(),
  /** The text that was read, or why nothing hit. */
  detail: z.string(),
  /** Whether the case has a stated answer. */
  judged: z.boolean(),
  /** How the outcome differs from the case's stated answer, if it does. */
  wrong: z.string().nullable(),
});
type Result = z.infer<typeof resultSchema>;

export const recognizeCases = defineCommand({
  summary: 'Try the recognitions in a cases file on saved screens. Needs no device.',
  effect: 'read',
  input: z.strictObject({ cases: nonEmpty }),
  output: z.object({ results: z.array(resultSchema) }),
  async run(input, call) {
    const file = resolve(input.cases);
    const cases = await readJsonFile(file, z.array(caseSchema));
    const folder = dirname(file);
    const { detector, ocrLanguage, scenes } = call.workspace.assets;
    const beside = join(folder, 'templates');
    const template = isFolder(beside)
      ? new TemplateStore(beside, folder).lookup
      : call.workspace.assets.template;
    const assets = { template, detector, ocrLanguage, scenes };

    const leaves = cases.flatMap(({ recognition }) => leavesOf(recognition));
    for (const leaf of leaves) {
      if ('template' in leaf) await template(leaf.template);
      if (leaf.type === 'yolo') await detector(leaf.model);
      if (leaf.type === 'ocr') ocrLanguage(leaf);
    }
    await call.workspace.workers.prepare(leaves, assets, call.signal);

    const results: Result[] = [];
    let screen: { image: string; frame: Frame } | undefined;
    for (const each of cases) {
      const { image } = each;
      if (screen?.image !== image) {
        screen = { image, frame: stillFrame(await readImage(resolve(folder, image))) };
      }
      results.push(await tryCase(each, screen.frame, assets, call));
    }
    return { results };
  },
});

async function tryCase(
  each: Case,
  frame: Frame,
  assets: VisionAssets,
  { workspace, signal }: Call,
): Promise<Result> {
  const look = new Look({
    // A recogniser of its own, so that no case is answered from another's cache.
    recognizer: new Vision(workspace.workers, assets),
    frame: async () => frame,
    tree: () => Promise.reject(new PlayproofError('dump-failed', 'an image has no UI dump')),
    signal,
  });
  const startedAt = performance.now();
  const sighting = await look.recognize(each.recognition);
  const ms = Math.round((performance.now() - startedAt) * 10) / 10;

  const { score, bbox = null } = sighting.hit ?? sighting.miss;
  return {
    hit: sighting.hit !== null,
    center: sighting.hit?.center ?? null,
    score,
    all: sighting.hit ? sighting.all : [],
    ms,
    image: each.image,
    wanted: describeRecognition(each.recognition),
    bbox,
    detail: sighting.hit ? sighting.hit.text : sighting.miss.reason,
    judged: each.hit !== undefined,
    wrong: judge(each, sighting),
  };
}

function judge({ hit, center, all, within }: Case, sighting: Sighting): string | null {
  if (hit === undefined) return null;
  if (!sighting.hit) return hit ? 'it should hit' : null;
  if (!hit) return 'it should miss';

  const isNear = (a: Point, b: Point | null): boolean => b !== null && distance(a, b) <= within;
  if (center && !isNear(center, sighting.hit.center)) return `it should be at ${formatBox(center)}`;
  const hasAll =
    all?.length === sighting.all.length &&
    all.every((wanted) => sighting.all.some((found) => isNear(wanted, found)));
  return !all || hasAll ? null : `it should be at ${all.map(formatBox).join(' and ')}`;
}
