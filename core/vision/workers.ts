import { WorkerClient } from '../base/worker-client.ts';
import type { Leaf } from '../model/task/recognition.ts';
import type { OcrJobs } from './ocr/ocr-worker.ts';
import type { TemplateJobs } from './template/template-worker.ts';

/** The threads that recognise, shared by every run in the process. Each starts on first use. */
export class VisionWorkers {
  readonly template = new WorkerClient<TemplateJobs>('template-worker');
  readonly ocr = new WorkerClient<OcrJobs>('ocr-worker');

  /** Loads what these recognitions need, and no more, so that their first look is not late. */
  async prepare(leaves: Leaf[], signal: AbortSignal): Promise<void> {
    const types = new Set(leaves.map((leaf) => leaf.type));
    await Promise.all([
      types.has('template') && this.template.run('load', undefined, signal),
      types.has('ocr') && this.ocr.run('load', undefined, signal),
    ]);
  }

  async close(): Promise<void> {
    await Promise.all([this.template.close(), this.ocr.close()]);
  }
}
