import { join, resolve } from 'node:path';
import { writeAtomically } from '../../base/files.ts';
import { safeName, timeName } from '../../evidence/run-folder.ts';
import type { Frame } from '../../vision/frame.ts';
import { encodePng } from '../../vision/image-file.ts';
import type { Workspace } from '../workspace.ts';
import type { Candidate } from './find-label.ts';

export interface Trace {
  phrase: string;
  device: string;
  before: Frame;
  after: Frame | undefined;
  candidates: Candidate[];
  error: string | null;
}

const TRACE_VERSION = 1;

/** Saves what a phrase saw and chose, and returns the folder. */
export async function saveTrace(
  workspace: Workspace,
  { before, after, ...trace }: Trace,
): Promise<string> {
  const { annotate, save_top_candidates } = workspace.project.config.debug;
  const stamp = timeName(new Date()).replaceAll('_', '');
  const folder = resolve(workspace.debugFolder, `${stamp}_${safeName(trace.device)}`);
  const candidates = trace.candidates.slice(0, save_top_candidates);
  const picture = await encodePng(before);

  await writeAtomically(join(folder, 'before.png'), picture);
  if (after) await writeAtomically(join(folder, 'after.png'), await encodePng(after));
  if (annotate && candidates.length > 0) {
    await writeAtomically(join(folder, 'annotated.png'), await annotated(picture, candidates));
  }
  const json = JSON.stringify({ schema_version: TRACE_VERSION, ...trace, candidates }, null, 2);
  await writeAtomically(join(folder, 'trace.json'), `${json}\n`);
  return folder;
}

/** The chosen one in green, and the others in amber. */
async function annotated(png: Buffer, candidates: Candidate[]): Promise<Buffer> {
  const { createCanvas, loadImage } = await import('@napi-rs/canvas');
  const image = await loadImage(png);
  const canvas = createCanvas(image.width, image.height).getContext('2d');
  canvas.drawImage(image, 0, 0);
  canvas.lineWidth = 4;
  for (const [rank, { bbox }] of candidates.entries()) {
    canvas.strokeStyle = rank === 0 ? '#22c55e' : '#f59e0b';
    canvas.strokeRect(bbox[0], bbox[1], bbox[2] - bbox[0], bbox[3] - bbox[1]);
  }
  return canvas.canvas.encode('png');
}
