import type { Scale } from '../model/geometry.ts';
import type { Choice } from '../model/instances.ts';
import type { LeafOf } from '../model/task/recognition.ts';
import type { Frame, Region } from './frame.ts';
import type { RegionCache } from './region-cache.ts';
import type { SceneLibrary } from './scene/library.ts';
import type { TemplateLookup } from './template/template-image.ts';
import type { VisionWorkers } from './workers.ts';
import type { Detector } from './yolo/detector.ts';

export type TextRequest = Partial<Pick<LeafOf<'ocr'>, 'engine' | 'lang' | 'expected'>>;

/** What recognitions name. Each throws an `invalid-file` error for one that cannot be used. */
export interface VisionAssets {
  template: TemplateLookup;
  detector(name?: string): Promise<Detector>;
  /** Tesseract's data file for a recognition, or nothing where PP-OCR is to read it. */
  ocrLanguage(leaf: TextRequest): string | undefined;
  scenes(): Promise<SceneLibrary>;
}

/** All that one kind of recognition needs to search one region. */
export interface Search {
  frame: Frame;
  region: Region;
  /** From the task's coordinates to the device's. */
  scale: Scale;
  /** Adds to a recognition where its instances are best found. */
  choice<Leaf extends Choice>(leaf: Leaf): Leaf;
  workers: VisionWorkers;
  assets: VisionAssets;
  cache: RegionCache;
  /** Whether a slow search may be given up for a newer frame. */
  isSuperseded?: () => boolean;
  signal: AbortSignal;
}
