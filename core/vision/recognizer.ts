import { hasCode, PlayproofError } from '../base/errors.ts';
import {
  areaOf,
  type Box,
  boxOf,
  encloses,
  formatBox,
  formatSize,
  grow,
  intersect,
  type Scale,
  scaleBox,
  sizeOf,
} from '../model/geometry.ts';
import { choosesAmongInstances } from '../model/instances.ts';
import {
  blind,
  futile,
  type Hit,
  missed,
  type Sighting,
  sightedNowhere,
} from '../model/sighting.ts';
import { type Leaf, type LeafOf, usesRoi } from '../model/task/recognition.ts';
import { sightColor } from './color/sight-color.ts';
import { sightFeature } from './feature/sight-feature.ts';
import { type Frame, regionOf, toPicture } from './frame.ts';
import { isAnotherShape, reachOf } from './layout.ts';
import { readLines, sightOcr } from './ocr/sight-ocr.ts';
import type { TextLine } from './ocr/page.ts';
import { RegionCache } from './region-cache.ts';
import { classifyScene, type ProbeTimer, type SceneVerdict, sightScene } from './scene/classify.ts';
import type { Search, VisionAssets } from './search.ts';
import { sightTemplate } from './template/sight-template.ts';
import type { VisionWorkers } from './workers.ts';
import { sightYolo } from './yolo/sight-yolo.ts';

export type PixelLeaf = Exclude<Leaf, LeafOf<'always' | 'ui_text' | 'text' | 'row'>>;

export interface PixelLook {
  frame: Frame;
  /** From the task's coordinates to the device's. */
  scale: Scale;
  /** The package in front, where there is a device to ask. */
  foreground?: () => Promise<string | null>;
  isSuperseded?: Search['isSuperseded'];
  signal: AbortSignal;
}

/** Recognises in pixels. A miss is a result, and says why. */
export interface Recognizer {
  recognize(leaf: PixelLeaf, look: PixelLook): Promise<Sighting>;
  read(look: PixelLook): Promise<(Pick<TextLine, 'text' | 'bbox'> & Partial<TextLine>)[]>;
}

const NEARBY_MARGIN = 30;
/** How much lower than last time a score may be for the anchor to count as the same one. */
const SCORE_WOBBLE = 0.02;
/** A hit that scores less may be a look-alike, so it is followed only until the real one could show. */
const UNBEATABLE = 0.97;
const FOLLOWED_FOR_MS = 1000;

/** A recogniser with a memory, for one run: it repeats no work on pixels that it has seen. */
export class Vision implements Recognizer {
  readonly #cache = new RegionCache();
  readonly #lastHits = new WeakMap<PixelLeaf, { hit: Hit; searchedAt: number }>();

  constructor(
    private readonly workers: VisionWorkers,
    private readonly assets: VisionAssets,
  ) {}

  async recognize(leaf: PixelLeaf, look: PixelLook): Promise<Sighting> {
    const { frame, scale } = look;
    const screen = boxOf(frame.size);
    const roi = usesRoi(leaf) ? leaf.roi : undefined;
    const isUsable = roi && areaOf(roi) > 0;
    const area = roi ? intersect(reachOf(roi, scale, frame.size), screen) : screen;
    if (roi && (!isUsable || areaOf(toPicture(frame, area)) === 0)) {
      return blind(
        `its ROI ${formatBox(roi)} covers nothing of the ${formatSize(frame.size)} screen`,
      );
    }

    const nearby = await this.#whereItWas(leaf, area, look);
    const sighting = nearby ?? (await this.#sight(leaf, area, look));
    const searchedAt = (nearby && this.#lastHits.get(leaf)?.searchedAt) ?? frame.capturedAt;
    if (sighting.hit) this.#lastHits.set(leaf, { hit: sighting.hit, searchedAt });
    else this.#lastHits.delete(leaf);
    return sighting;
  }

  /** Every line of text on the screen. */
  async read(look: PixelLook): Promise<TextLine[]> {
    return (await readLines(this.#searchOf(boxOf(look.frame.size), look))) ?? [];
  }

  async classify(look: PixelLook, onProbe?: ProbeTimer): Promise<SceneVerdict> {
    const search = this.#searchOf(boxOf(look.frame.size), look);
    return classifyScene(search, await this.assets.scenes(), look.foreground, onProbe);
  }

  /** For a caller that wants every instance, and not one sighting. `roi` is in device pixels. */
  searchIn(roi: Box | undefined, look: PixelLook): Search {
    const { frame } = look;
    const area = intersect(roi ?? boxOf(frame.size), boxOf(frame.size));
    if (roi && (areaOf(roi) === 0 || areaOf(toPicture(frame, area)) === 0)) {
      const message = `The ROI ${formatBox(roi)} covers nothing of the ${formatSize(frame.size)} screen.`;
      throw new PlayproofError('bad-argument', `${message} Give [x1, y1, x2, y2].`);
    }
    return this.#searchOf(area, look);
  }

  /** A small look around the last hit. It counts only if it finds the same thing, as clearly. */
  async #whereItWas(leaf: PixelLeaf, area: Box, look: PixelLook): Promise<Sighting | undefined> {
    const { hit: last, searchedAt = 0 } = this.#lastHits.get(leaf) ?? {};
    // Other kinds judge by the whole area, and so does a choice among instances.
    const isLocal =
      (leaf.type === 'ocr' || leaf.type === 'template') && !choosesAmongInstances(leaf);
    if (!last?.bbox || !isLocal) return undefined;
    if (last.score < UNBEATABLE && look.frame.capturedAt - searchedAt > FOLLOWED_FOR_MS)
      return undefined;
    const { height } = sizeOf(last.bbox);
    const nearby = intersect(grow(last.bbox, Math.max(NEARBY_MARGIN, height)), area);
    if (areaOf(nearby) === 0 || areaOf(nearby) > areaOf(area) / 2) return undefined;

    const sighting = await this.#sight(leaf, nearby, look);
    const { hit } = sighting;
    if (!hit?.bbox || hit.score < last.score - SCORE_WOBBLE) return undefined;
    // Text at the edge may be the end of a longer line, as "connected" is of "Disconnected".
    const isWhole = encloses(nearby, intersect(grow(hit.bbox, 2), area));
    return isWhole ? sighting : undefined;
  }

  async #sight(leaf: PixelLeaf, area: Box, look: PixelLook): Promise<Sighting> {
    const search = this.#searchOf(area, look, leaf.roi);
    try {
      switch (leaf.type) {
        case 'template':
          return await sightTemplate(leaf, search);
        case 'ocr':
          return await sightOcr(leaf, search);
        case 'feature':
          return await sightFeature(leaf, search);
        case 'yolo':
          return await sightYolo(leaf, search);
        case 'color':
          return await sightColor(leaf, search);
        case 'scene':
          return await sightScene(leaf, search, look.foreground);
        case 'blank_screen':
          return await sightBlank(leaf, search);
      }
    } catch (error) {
      if (!hasCode(error, 'invalid-file')) throw error;
      return futile(error.message.replace(/\.$/, ''));
    }
  }

  #searchOf(area: Box, { frame, scale, isSuperseded, signal }: PixelLook, roi?: Box): Search {
    const preferred = roi && isAnotherShape(scale) && scaleBox(roi, scale);
    return {
      frame,
      region: regionOf(frame, area),
      scale,
      choice: (leaf) => (preferred ? { ...leaf, preferred } : leaf),
      workers: this.workers,
      assets: this.assets,
      cache: this.#cache,
      isSuperseded,
      signal,
    };
  }
}

async function sightBlank(
  { threshold }: LeafOf<'blank_screen'>,
  search: Search,
): Promise<Sighting> {
  const { cutout } = search.region;
  const score = await search.cache.answer(['deviation'], cutout, () =>
    search.workers.pixels.run('deviation', { cutout }, search.signal),
  );
  if (score < threshold) return sightedNowhere('blank_screen', score);
  return missed(`the screen is not blank: it varies by ${score.toFixed(1)}, over ${threshold}`, {
    score,
  });
}
