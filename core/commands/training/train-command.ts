import { basename, join, resolve } from 'node:path';
import { z } from 'zod';
import { PlayproofError } from '../../base/errors.ts';
import { fraction, nonEmpty } from '../../model/fields.ts';
import { DEFAULT_MODEL, type ModelStore } from '../../project/model-store.ts';
import { censusSchema, readFrames, takeCensus } from '../../training/dataset.ts';
import { deploy, deploymentSchema } from '../../training/deploy.ts';
import { metricsSchema } from '../../training/driver.ts';
import { defineCommand } from '../command.ts';
import { contextOf } from './step-context.ts';

const PLAIN_NAME = /^(?!\.)[^\\/:]+$/;
const count = z.int().min(1).optional();

export const trainCommand = defineCommand({
  summary: "Train a detector with the user's Ultralytics, then validate, export and deploy it.",
  effect: 'privileged',
  input: z.strictObject({
    data: nonEmpty,
    model: nonEmpty.optional(),
    name: z.string().regex(PLAIN_NAME, 'must be the name of a folder, not a path.').optional(),
    epochs: count,
    imgsz: z.int().min(32).multipleOf(32).optional(),
    batch: count,
    workers: z.int().min(0).optional(),
    patience: z.int().min(0).optional(),
    /** What to train on, as Ultralytics names it: cpu, 0, mps. */
    device: z
      .string()
      .regex(/^(?!sim\b)/, 'is what to train on here, such as cpu, 0 or mps.')
      .optional(),
    cache: z.boolean().optional(),
    mosaic: fraction.optional(),
    fliplr: fraction.optional(),
    check: z.boolean().default(false),
    export_only: z.boolean().default(false),
    deploy: z.boolean().default(true),
    deploy_to: nonEmpty.default(DEFAULT_MODEL),
  }),
  output: z.object({
    dataset: censusSchema,
    run: z
      .object({ folder: z.string(), weights: z.string(), onnx: z.string(), metrics: metricsSchema })
      .nullable(),
    deployed: deploymentSchema.nullable(),
  }),
  async run(input, call) {
    const { readDataYaml } = await import('../../training/data-yaml.ts');
    const { requireTrainable, train } = await import('../../training/train.ts');
    const { models } = call.workspace.assets;
    const target = targetOf(input.deploy_to, models);
    const layout = await readDataYaml(resolve(input.data));
    const dataset = takeCensus(await readFrames(layout, call.signal), layout.names);
    requireTrainable(dataset, resolve(input.data));
    if (input.check) return { dataset, run: null, deployed: null };

    const { name, model, imgsz, device, export_only: exportOnly } = input;
    const { epochs, batch, workers, patience, cache, mosaic, fliplr } = input;
    const settings = { epochs, batch, workers, patience, cache, mosaic, fliplr };
    const runsFolder = join(call.workspace.outFolder, 'yolo_runs');
    const request = { runsFolder, layout, name, model, imgsz, device, exportOnly, settings };
    const run = await train(request, contextOf(call));
    if (!input.deploy) return { dataset, run, deployed: null };

    if (run.metrics.map50 === 0) {
      const message = `${run.onnx} finds nothing in the validation frames, and is not deployed. Train for longer, or on more frames.`;
      throw new PlayproofError('worker-failed', message);
    }
    const facts = {
      training_ref: basename(run.folder),
      frames: dataset.frames,
      map50: Number(run.metrics.map50.toFixed(3)),
      map50_95: Number(run.metrics.map50_95.toFixed(3)),
    };
    const deployed = await deploy({ onnx: run.onnx, target, runsFolder, facts }, models);
    return { dataset, run, deployed };
  },
});

function targetOf(nameOrFile: string, models: ModelStore): string {
  const name = nameOrFile.replace(/\.onnx$/, '');
  if (PLAIN_NAME.test(name)) return models.fileOf(name);
  if (name !== nameOrFile) return resolve(nameOrFile);
  const message = `Deploy to a model's name or to an .onnx file, not to "${nameOrFile}".`;
  throw new PlayproofError('bad-argument', message);
}
