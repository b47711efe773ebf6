import { afterAll } from 'vitest';
import { PlayproofError } from '../core/base/errors.ts';
import { unstoppable } from '../core/base/waiting.ts';
import { Look, type LookSources } from '../core/engine/look.ts';
import type { Sighting } from '../core/model/sighting.ts';
import { recognitionSchema } from '../core/model/task/recognition.ts';
import { ProjectAssets } from '../core/project/project-assets.ts';
import { openProject } from '../core/project/project.ts';
import { stillFrame } from '../core/vision/frame.ts';
import type { RgbaPicture } from '../core/vision/picture.ts';
import { Vision } from '../core/vision/recognizer.ts';
import type { VisionAssets } from '../core/vision/search.ts';
import { VisionWorkers } from '../core/vision/workers.ts';
import { scratchFolder } from './scratch.ts';
import type { Files } from './write-files.ts';

export type Ask = (
  written: object,
  picture: RgbaPicture,
  more?: Partial<LookSources>,
) => Promise<Sighting>;

/** A project that has one template under every name, or none, and no models or scenes. */
export function assetsWith(picture?: RgbaPicture): VisionAssets {
  const lacking = (what: string): PlayproofError =>
    new PlayproofError('invalid-file', `There is no ${what}.`);
  return {
    async template(name) {
      if (!picture) throw lacking(`template "${name}"`);
      return { name, key: name, picture };
    },
    detector: () => Promise.reject(lacking('model')),
    scenes: () => Promise.reject(lacking('scene')),
    ocrLanguage: () => undefined,
  };
}

export async function assetsOf(files: Files, trust = true): Promise<ProjectAssets> {
  return new ProjectAssets(await openProject(scratchFolder(files), { trust }));
}

/** Real workers for a test file. Each `Ask` has a memory of its own, as a run does. */
export function realVision(): { workers: VisionWorkers; eyes: (assets?: VisionAssets) => Ask } {
  const workers = new VisionWorkers();
  afterAll(() => workers.close());
  const eyes = (assets = assetsWith()): Ask => {
    const recognizer = new Vision(workers, assets);
    return (written, picture, more) =>
      new Look({
        recognizer,
        frame: async () => stillFrame(picture),
        tree: () => Promise.reject(new PlayproofError('dump-failed', 'The dump failed.')),
        signal: unstoppable(),
        ...more,
      }).recognize(recognitionSchema.parse(written));
  };
  return { workers, eyes };
}
