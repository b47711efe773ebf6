import { join, resolve } from 'node:path';
import { PlayproofError } from '../base/errors.ts';
import { isFile, statOf, writeAtomically } from '../base/files.ts';
import { namesIn } from '../project/folder-listing.ts';
import { DATA_FILE, type DataLayout, formatDataYaml } from './data-yaml.ts';
import type { Census } from './dataset.ts';
import { type Job, runDriver, type Trained } from './driver.ts';
import type { StepContext } from './progress.ts';

const PRETRAINED = 'yolo11n.pt';
const IMAGE_SIZE = 640;

/** Ultralytics' settings for game screens, which are never mirrored and hardly turn. */
const RECIPE = {
  epochs: 120,
  patience: 30,
  seed: 0,
  fliplr: 0,
  flipud: 0,
  degrees: 3,
  scale: 0.4,
  translate: 0.1,
  hsv_h: 0.02,
  hsv_s: 0.7,
  hsv_v: 0.5,
  mosaic: 1,
  close_mosaic: 15,
  erasing: 0,
};

export interface TrainRequest {
  runsFolder: string;
  layout: DataLayout;
  name?: string;
  model?: string;
  imgsz?: number;
  device?: string;
  exportOnly: boolean;
  /** Ultralytics' settings, over the recipe's. */
  settings: NonNullable<Job['train']>;
}

export function requireTrainable({ classes }: Census, data: string): void {
  for (const side of ['train', 'val'] as const) {
    if (classes.some((each) => each[side] > 0)) continue;
    const message = `${data} has no box in "${side}". Merge labelled frames of at least two names.`;
    throw new PlayproofError('invalid-file', message);
  }
}

/** Trains, validates and exports, in a folder of its own among the runs. */
export async function train(
  request: TrainRequest,
  context: StepContext,
): Promise<Trained & { folder: string }> {
  const job = await (request.exportOnly ? planExport(request) : planTraining(request));
  // With absolute paths, Ultralytics reads the very folders that have been checked.
  const data = join(job.folder, DATA_FILE);
  await writeAtomically(data, formatDataYaml(request.layout));
  const trained = await runDriver({ ...job, data, device: request.device }, context);
  return { ...trained, folder: job.folder };
}

async function planTraining(request: TrainRequest): Promise<Omit<Job, 'data'>> {
  const { runsFolder, name, model = PRETRAINED, imgsz = IMAGE_SIZE, settings } = request;
  const folder = join(runsFolder, name ?? (await nextRunName(runsFolder)));
  if (statOf(bestWeightsIn(folder))) {
    const message = `${folder} already holds a trained model. Choose another --name.`;
    throw new PlayproofError('bad-argument', message);
  }
  const given = Object.entries(settings).filter(([, value]) => value !== undefined);
  return {
    folder,
    model: locate(model),
    imgsz,
    train: { ...RECIPE, ...Object.fromEntries(given) },
  };
}

async function planExport(request: TrainRequest): Promise<Omit<Job, 'data'>> {
  const { runsFolder, name, model, imgsz = null } = request;
  if (model !== undefined) {
    const folder = join(runsFolder, name ?? (await nextRunName(runsFolder)));
    return { folder, model: locate(model), imgsz };
  }
  const runs = name ? [name] : (await versionsIn(runsFolder)).map(runName);
  const folder = runs.map((run) => join(runsFolder, run)).findLast(hasWeights);
  if (folder !== undefined) return { folder, model: bestWeightsIn(folder), imgsz };
  const message = `There is no trained model in ${join(runsFolder, name ?? '')}. Name a .pt file with --model.`;
  throw new PlayproofError('bad-argument', message);
}

/** A file, or a bare name for Ultralytics to know. */
function locate(model: string): string {
  if (isFile(model)) return resolve(model);
  if (!/[\\/]/.test(model)) return model;
  throw new PlayproofError('bad-argument', `There is no file ${resolve(model)}. Check --model.`);
}

function bestWeightsIn(folder: string): string {
  return join(folder, 'weights', 'best.pt');
}

function hasWeights(folder: string): boolean {
  return isFile(bestWeightsIn(folder));
}

function runName(version: number): string {
  return `train_v${version}`;
}

async function nextRunName(runsFolder: string): Promise<string> {
  return runName(((await versionsIn(runsFolder)).at(-1) ?? 0) + 1);
}

async function versionsIn(runsFolder: string): Promise<number[]> {
  const versions = (await namesIn(runsFolder)).flatMap(
    (name) => /^train_v(\d+)$/.exec(name)?.[1] ?? [],
  );
  return versions.map(Number).sort((a, b) => a - b);
}
