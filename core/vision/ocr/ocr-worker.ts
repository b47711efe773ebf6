import { serveJobs } from '../../base/worker-server.ts';
import type { Cutout } from '../picture.ts';
import { readRgb } from '../pixels.ts';
import { PpOcr } from './pp-ocr.ts';

// onnxruntime has crashed when loaded on several threads, so this is the only one that does.

let loading: Promise<PpOcr> | undefined;
const ocr = (): Promise<PpOcr> => (loading ??= PpOcr.load());

const jobs = {
  load: () => ocr().then(() => true),
  read: async ({ picture, window }: Cutout) => (await ocr()).read(readRgb(picture, window)),
};
export type OcrJobs = typeof jobs;

serveJobs(jobs);
