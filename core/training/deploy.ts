import { basename, dirname, join, parse } from 'node:path';
import { z } from 'zod';
import { localIsoTime } from '../base/clock.ts';
import { isFile, readBytes, writeAtomically } from '../base/files.ts';
import { LIMITS } from '../base/limits.ts';
import { type ManifestEntry, recordModel } from '../project/model-manifest.ts';
import type { ModelStore } from '../project/model-store.ts';
import { classesOf } from './classes.ts';

export const deploymentSchema = z.object({
  file: z.string(),
  /** Of the model that it replaced. */
  backup: z.string().nullable(),
  warnings: z.array(z.string()),
});
export type Deployment = z.infer<typeof deploymentSchema>;

export interface DeployRequest {
  onnx: string;
  target: string;
  runsFolder: string;
  /** For its entry in the manifest. */
  facts: ManifestEntry;
}

/** Puts a model in its place, if it is a detector, and keeps the one that was there. */
export async function deploy(request: DeployRequest, models: ModelStore): Promise<Deployment> {
  const { onnx, target, runsFolder, facts } = request;
  const classes = classesOf(await models.open(onnx));
  const now = localIsoTime(new Date());

  let backup: string | null = null;
  if (isFile(target)) {
    const stamp = now.slice(0, 23).replace(/\D/g, '');
    backup = join(runsFolder, '_deployed_backup', `${parse(target).name}_${stamp}.onnx`);
    await copyAtomically(target, backup);
  }
  await copyAtomically(onnx, target);

  const entry = { date: now.slice(0, 10), classes, ...facts };
  const fault = await recordModel(dirname(target), basename(target), entry);
  return { file: target, backup, warnings: fault === undefined ? [] : [fault] };
}

async function copyAtomically(from: string, to: string): Promise<void> {
  await writeAtomically(to, await readBytes(from, LIMITS.modelMegabytes));
}
