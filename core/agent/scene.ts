import { abortable, unstoppable } from '../base/waiting.ts';
import { lookAtStill } from '../engine/look.ts';
import type { UiTree } from '../hierarchy/ui-tree.ts';
import {
  type Box,
  boxOf,
  grow,
  intersect,
  type Point,
  type Scale,
  scaleBox,
  screenScale,
  sizeOf,
  uniformFactor,
  UNSCALED,
} from '../model/geometry.ts';
import type { AnchorWarning } from '../model/proposal.ts';
import type { Sighting } from '../model/sighting.ts';
import { recognitionSchema } from '../model/task/recognition.ts';
import { type Crop, cropFrame } from '../vision/crop.ts';
import type { Frame } from '../vision/frame.ts';
import type { TextLine } from '../vision/ocr/page.ts';
import { Vision } from '../vision/recognizer.ts';
import type { VisionAssets } from '../vision/search.ts';
import type { VisionWorkers } from '../vision/workers.ts';

/** What was picked, in device pixels. */
export type Target = { box: Box } | { point: Point };

/** A UI dump, and the frame that was showing when it was taken. */
export interface Dump {
  tree: UiTree;
  frame: Frame;
}

export interface SceneSources {
  frame: Frame;
  /** The resolution that the task is drawn at. */
  screen?: [width: number, height: number];
  /** The newest dump at hand, which may be of another screen. */
  dump?: Dump;
  /** The same screen a moment before, which shows what moves. */
  earlier?: Frame;
  /** The screen before the last step. */
  previous?: Frame;
  workers: VisionWorkers;
  assets: VisionAssets;
  signal: AbortSignal;
}

/** Sizes here are for a screen whose shorter side has this many pixels. */
const DESIGN_SIDE = 720;
const ROI_SHARE = 0.4;
const LEAST_ROI_MARGIN = 40;

const readings = new WeakMap<Frame, Promise<TextLine[]>>();

/** Every line of text on a frame, in device pixels. A frame is read once. */
export function readLines(
  frame: Frame,
  { workers, assets }: Pick<SceneSources, 'workers' | 'assets'>,
): Promise<TextLine[]> {
  const known = readings.get(frame);
  if (known) return known;
  const reading = new Vision(workers, assets).read({
    frame,
    scale: UNSCALED,
    signal: unstoppable(),
  });
  readings.set(frame, reading);
  reading.catch(() => readings.delete(frame));
  return reading;
}

/** A picture that anchors are picked from, and the task's view of it. */
export class Scene {
  readonly frame: Frame;
  /** Device pixels to a pixel of a 720p screen. */
  readonly unit: number;
  readonly #scale: Scale;

  constructor(readonly sources: SceneSources) {
    this.frame = sources.frame;
    this.unit = Math.min(this.frame.size.width, this.frame.size.height) / DESIGN_SIDE;
    this.#scale = screenScale(sources.screen, this.frame.size);
  }

  lines(): Promise<TextLine[]> {
    return abortable(readLines(this.frame, this.sources), this.sources.signal);
  }

  /** A padded ROI, in the task's coordinates. */
  roiAround(box: Box): Box {
    const { width, height } = sizeOf(box);
    const margin = (side: number): number =>
      Math.round(Math.max(side * ROI_SHARE, LEAST_ROI_MARGIN * this.unit));
    const padded = intersect(grow(box, margin(width), margin(height)), boxOf(this.frame.size));
    return this.inTask(padded);
  }

  /** A box of the screen, in the task's coordinates. */
  inTask(box: Box): Box {
    return scaleBox(box, { x: 1 / this.#scale.x, y: 1 / this.#scale.y });
  }

  /** A box as a template, at the task's scale. */
  crop(box: Box): Promise<Crop> {
    const { width, height } = sizeOf(box);
    const toTask = (side: number): number =>
      Math.max(1, Math.round(side / uniformFactor(this.#scale)));
    const size = { width: toTask(width), height: toTask(height) };
    return cropFrame(this.sources.workers, this.frame, { box, size }, this.sources.signal);
  }

  /** Tries a recognition as a run would, with the defaults that a task file would get. */
  recognize(
    written: object,
    { frame = this.frame, templates = this.sources.assets.template } = {},
  ): Promise<Sighting> {
    const { workers, assets, screen, signal } = this.sources;
    const recognizer = new Vision(workers, { ...assets, template: templates });
    return lookAtStill({ frame }, { recognizer, screen, signal }).recognize(
      recognitionSchema.parse(written),
    );
  }
}

export function countOf(sighting: Sighting): number {
  return sighting.hit ? sighting.all.length : 0;
}

export function repeatWarnings(inRoi: number, onScreen: number): AnchorWarning[] {
  if (inRoi > 1) return [{ code: 'ambiguous', count: inRoi }];
  return onScreen > 1 ? [{ code: 'repeated', count: onScreen }] : [];
}

export function pixelAt([x, y]: Point): Box {
  return [x, y, x + 1, y + 1];
}
