import { hasCode } from '../base/errors.ts';
import type { Leaf } from '../model/task/recognition.ts';
import type { ModelJobs } from './model-worker.ts';
import { PixelClient } from './pixel-client.ts';
import type { PixelJobs } from './pixel-worker.ts';
import type { VisionAssets } from './search.ts';

/** The threads that recognise, shared by every run in the process. Each starts on first use. */
export class VisionWorkers {
  readonly pixels = new PixelClient<PixelJobs>('pixel-worker');
  readonly models = new PixelClient<ModelJobs>('model-worker');

  /** Loads what these recognitions need and no more, ahead of their first look. Returns warnings. */
  async prepare(leaves: Leaf[], assets: VisionAssets, signal: AbortSignal): Promise<string[]> {
    const needs = new Map(leaves.map((leaf) => [needOf(leaf), leaf]));
    const loads = [...needs.values()].map((leaf) =>
      this.#load(leaf, assets, signal).catch((error: unknown) => {
        // The recognition will miss, and say why.
        if (!hasCode(error, 'invalid-file')) throw error;
      }),
    );
    return (await Promise.all(loads)).filter((warning) => typeof warning === 'string');
  }

  async close(): Promise<void> {
    await Promise.all([this.pixels.close(), this.models.close()]);
  }

  async #load(leaf: Leaf, assets: VisionAssets, signal: AbortSignal): Promise<string | undefined> {
    switch (leaf.type) {
      case 'always':
      case 'ui_text':
        return undefined;
      case 'ocr':
        return this.models.run('loadOcr', { language: assets.ocrLanguage(leaf) }, signal);
      case 'text':
      case 'row':
        return this.models.run('loadOcr', { language: assets.ocrLanguage({}) }, signal);
      case 'yolo':
        return this.models.run('loadYolo', { detector: await assets.detector(leaf.model) }, signal);
      default:
        return this.pixels.run('load', { orb: leaf.type === 'feature' }, signal);
    }
  }
}

function needOf(leaf: Leaf): string {
  if (leaf.type === 'ocr') return `ocr ${leaf.engine} ${leaf.lang}`;
  return leaf.type === 'yolo' ? `yolo ${leaf.model}` : leaf.type;
}
