import { serveJobs } from '../base/worker-server.ts';
import { loadOcr, readPage } from './ocr/read-page.ts';
import { detect, loadYolo } from './yolo/detect.ts';
import type { Detector } from './yolo/detector.ts';

// onnxruntime has crashed when loaded on several threads, so this is the only one that does.

const jobs = {
  loadOcr: ({ language }: { language?: string }) => loadOcr(language).then(() => undefined),
  loadYolo: async ({ detector }: { detector: Detector }) => (await loadYolo(detector)).warning,
  read: readPage,
  detect,
};
export type ModelJobs = typeof jobs;

serveJobs(jobs);
