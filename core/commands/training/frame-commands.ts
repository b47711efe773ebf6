import { resolve } from 'node:path';
import { z } from 'zod';
import { isFile } from '../../base/files.ts';
import { nonEmpty } from '../../model/fields.ts';
import { DEFAULT_MODEL } from '../../project/model-store.ts';
import { defineCommand } from '../command.ts';
import { deviceId, withDevice } from '../devices/device-argument.ts';
import { contextOf } from './step-context.ts';

const MOST_FRAMES = 5000;
const warnings = z.array(z.string());

export const collectCommand = defineCommand({
  summary: 'Save frames to train on, from a device or past runs, without near-duplicates.',
  effect: 'privileged',
  input: z.strictObject({
    out: nonEmpty,
    device_id: deviceId,
    /** A folder with runs in it, or true for the project's. */
    from_runs: z.union([z.boolean(), nonEmpty]).default(false),
    count: z.int().min(1).max(MOST_FRAMES).default(200),
    interval_ms: z.int().min(50).default(1000),
    duration_s: z.number().positive().optional(),
  }),
  output: z.object({ folder: z.string(), saved: z.number(), duplicates: z.number(), warnings }),
  async run({ out, device_id, from_runs, count, interval_ms, duration_s = Infinity }, call) {
    const { Collector } = await import('../../training/collect.ts');
    const collector = await Collector.open(resolve(out), count, contextOf(call));
    if (from_runs) {
      const runs = from_runs === true ? call.workspace.findingsFolder : resolve(from_runs);
      await collector.takeFromRuns(runs);
    } else {
      await withDevice(call, { device: device_id, needsStream: true }, ({ frames }) =>
        collector.watch(frames, interval_ms, duration_s * 1000),
      );
    }
    return collector.result;
  },
});

export const annotateCommand = defineCommand({
  summary: 'Label frames with a model, and draw previews with numbered boxes.',
  effect: 'privileged',
  input: z.strictObject({
    frames: nonEmpty,
    out: nonEmpty,
    model: nonEmpty.default(DEFAULT_MODEL),
    conf: z.number().positive().max(1).default(0.15),
    limit: z.int().min(1).optional(),
  }),
  output: z.object({
    frames: z.number(),
    boxes: z.number(),
    labels: z.string(),
    preview: z.string(),
    warnings,
  }),
  async run({ frames, out, model, conf, limit }, call) {
    const { annotate } = await import('../../training/annotate.ts');
    const { assets, workers } = call.workspace;
    const detector = await (isFile(model)
      ? assets.models.open(resolve(model))
      : assets.models.lookup(model.replace(/\.onnx$/, '')));
    const folders = { frames: resolve(frames), out: resolve(out) };
    return annotate({ ...folders, detector, workers, conf, limit }, contextOf(call));
  },
});

export const applyCommand = defineCommand({
  summary: "Correct a model's labels from a JSON table of edits.",
  effect: 'privileged',
  input: z.strictObject({ edits: nonEmpty, out: nonEmpty }),
  output: z.object({
    frames: z.number(),
    changed: z.number(),
    boxes: z.number(),
    labels: z.string(),
    new_classes: z.array(z.string()),
    warnings,
  }),
  async run({ edits, out }, call) {
    const { applyEdits } = await import('../../training/apply.ts');
    return applyEdits(resolve(edits), resolve(out), contextOf(call));
  },
});
