import { z } from 'zod';
import { asPlayproofError, PlayproofError } from '../../../base/errors.ts';
import { LIMITS } from '../../../base/limits.ts';
import { controlsInFront } from '../../../engine/dump-rationing.ts';
import { sightUiText } from '../../../hierarchy/ui-text.ts';
import { box, fraction } from '../../../model/fields.ts';
import { centerOf, UNSCALED } from '../../../model/geometry.ts';
import { boxSchema, pointSchema, roundScore } from '../../../model/sighting.ts';
import { sightText } from '../../../model/text-sighting.ts';
import { DEFAULT_MODEL } from '../../../project/model-store.ts';
import { readLines } from '../../../vision/ocr/sight-ocr.ts';
import { Vision } from '../../../vision/recognizer.ts';
import type { Search } from '../../../vision/search.ts';
import { findTemplate } from '../../../vision/template/sight-template.ts';
import { labelFault } from '../../../vision/yolo/detector.ts';
import { detectAll } from '../../../vision/yolo/sight-yolo.ts';
import type { Call } from '../../command.ts';
import { ConfinedFiles } from '../../confined-files.ts';
import { aDevice } from '../../devices/device-argument.ts';
import { aName } from '../arguments.ts';
import { withSeat } from '../seat.ts';
import { defineTool } from '../tool.ts';

const TEXT_THRESHOLD = 0.65;
const MOST_MATCHES = 20;

const inRoi = aDevice.extend({ roi: box.optional().describe('[x1, y1, x2, y2]') });
const placed = z.object({ score: z.number(), bbox: boxSchema, center: pointSchema });

export const ocr = defineTool({
  summary: 'Read every line of text on the screen, or in roi.',
  effect: 'read',
  failure: 'error',
  input: inRoi,
  output: z.array(placed.extend({ text: z.string() })),
  async run(input, call) {
    const lines = (await readLines(await searchOf(input, call))) ?? [];
    return lines.map(({ text, confidence, bbox }) => ({
      text,
      score: roundScore(confidence),
      bbox,
      center: centerOf(bbox),
    }));
  },
});

const NO_TEXT = { found: false, center: null, score: 0, channel: null, matched_text: null };

export const findText = defineTool({
  summary: 'Find a text among the controls, and then by OCR. A miss says what came nearest.',
  effect: 'read',
  failure: NO_TEXT,
  input: aDevice.extend({ text: z.string().trim().min(1).max(LIMITS.expectedCharacters) }),
  output: z.object({
    found: z.boolean(),
    center: pointSchema.nullable(),
    score: z.number(),
    channel: z.string().nullable(),
    matched_text: z.string().nullable(),
    reason: z.string().optional(),
  }),
  async run({ device_id, text }, call) {
    const query = { expected: text, threshold: TEXT_THRESHOLD };
    const tree = await withSeat(call, device_id, ({ open }) =>
      controlsInFront(open.device, call.signal),
    );
    let sighting = tree && sightUiText(query, tree);
    if (!sighting?.hit) {
      const lines = await readLines(await searchOf({ device_id }, call));
      sighting = sightText('ocr', query, lines ?? []);
    }
    if (!sighting.hit) return { ...NO_TEXT, reason: sighting.miss.reason };
    const { center, score, channel, text: matched_text } = sighting.hit;
    return { found: true, center, score, channel, matched_text };
  },
});

const NO_MATCH = { found: false, count: 0, matches: [], center: null, score: 0, bbox: null };

export const findTemplateTool = defineTool({
  summary: "Find one of the project's template images on the screen.",
  effect: 'read',
  failure: NO_MATCH,
  input: inRoi.extend({
    template: aName,
    threshold: fraction.default(0.8),
    multi: z.boolean().default(false),
    scales: z.array(z.number().positive().max(20)).min(1).max(32).default([1]),
    match_color: z.boolean().default(true),
  }),
  output: z.object({
    found: z.boolean(),
    count: z.int(),
    matches: z.array(placed.extend({ name: z.string(), scale: z.number() })),
    center: pointSchema.nullable(),
    score: z.number(),
    bbox: boxSchema.nullable(),
    reason: z.string().optional(),
  }),
  async run({ device_id, roi, multi, ...sought }, call) {
    const image = await call.workspace.service(ConfinedFiles).assets.template(sought.template);
    const leaf = { type: 'template', grayscale: false, ...sought } as const;
    const found = await findTemplate(leaf, await searchOf({ device_id, roi }, call));
    const instances = Array.isArray(found) ? found : [];
    const matches = instances.slice(0, multi ? MOST_MATCHES : 1).map(({ bbox, score }) => {
      const share = (bbox[2] - bbox[0]) / image.picture.width;
      const [scale = 1] = sought.scales.toSorted(
        (a, b) => Math.abs(a - share) - Math.abs(b - share),
      );
      return { name: image.name, score: roundScore(score), bbox, center: centerOf(bbox), scale };
    });
    const [best] = matches;
    if (!best) return { ...NO_MATCH, reason: 'miss' in found ? found.miss?.reason : undefined };
    const { center, score, bbox } = best;
    return { found: true, count: matches.length, matches, center, score, bbox };
  },
});

export const detectObjects = defineTool({
  summary: "Find objects with one of the project's YOLO models, best first.",
  effect: 'read',
  failure: { found: false, count: 0, detections: [] },
  input: inRoi.extend({
    classes: z.array(aName).max(1000).optional(),
    conf: fraction.default(0.25),
    model: aName.default(DEFAULT_MODEL),
  }),
  output: z.object({
    found: z.boolean(),
    count: z.int(),
    detections: z.array(placed.extend({ label: z.string(), class_id: z.int() })),
    model: z.string(),
  }),
  async run({ classes = [], conf, model, ...place }, call) {
    const detector = await call.workspace.assets.detector(model).catch((cause: unknown) => {
      const { code, message } = asPlayproofError(cause);
      throw new PlayproofError(code, message, { cause, details: { model } });
    });
    const fault = classes.map((label) => labelFault(detector, label)).find(Boolean);
    if (fault) throw new PlayproofError('bad-argument', fault, { details: { model } });
    const detections = (await detectAll(detector, conf, await searchOf(place, call)))
      .filter(({ label }) => classes.length === 0 || classes.includes(label))
      .map(({ label, class_id, score, bbox }) => ({
        label,
        class_id,
        score: roundScore(score),
        bbox,
        center: centerOf(bbox),
      }));
    return { found: detections.length > 0, count: detections.length, detections, model };
  },
});

/** Of the screen as it is now. */
function searchOf({ device_id, roi }: z.infer<typeof inRoi>, call: Call): Promise<Search> {
  const { workspace, signal } = call;
  return withSeat(call, device_id, async ({ open }) => {
    const look = { frame: await open.frames.current(signal), scale: UNSCALED, signal };
    return new Vision(workspace.workers, workspace.assets).searchIn(roi, look);
  });
}
