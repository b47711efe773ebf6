import { hasCode } from '../base/errors.ts';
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
  uniformFactor,
} from '../model/geometry.ts';
import { futile, type Hit, missed, type Sighting, sightedNowhere } from '../model/sighting.ts';
import type { LeafOf } from '../model/task/recognition.ts';
import { sightText } from '../model/text-sighting.ts';
import { type Frame, pictureScale, type Region, regionOf, toPicture } from './frame.ts';
import type { TextLine } from './ocr/pp-ocr.ts';
import { RegionCache } from './region-cache.ts';
import { sightTemplate } from './template/sight-template.ts';
import type { TemplateLookup } from './template/template-image.ts';
import type { TemplateAnswer } from './template/template-search.ts';
import type { VisionWorkers } from './workers.ts';

export type PixelLeaf = LeafOf<'template' | 'ocr' | 'blank_screen'>;
type PlacedLeaf = LeafOf<'template' | 'ocr'>;

export interface PixelLook {
  frame: Frame;
  /** From the task's coordinates to the device's. */
  scale: Scale;
  signal: AbortSignal;
}

/** Recognises in pixels. A miss is a result, and says why. */
export interface Recognizer {
  recognize(leaf: PixelLeaf, look: PixelLook): Promise<Sighting>;
}

const NEARBY_MARGIN = 30;
/** How much lower than last time a score may be for the anchor to count as the same one. */
const SCORE_WOBBLE = 0.02;

/** A recogniser with a memory, for one run: it repeats no work on pixels that it has seen. */
export class Vision implements Recognizer {
  readonly #lines = new RegionCache<TextLine[]>();
  readonly #placements = new RegionCache<TemplateAnswer>();
  readonly #deviations = new RegionCache<number>();
  readonly #lastHits = new WeakMap<PlacedLeaf, Hit>();

  constructor(
    private readonly workers: VisionWorkers,
    private readonly templates: TemplateLookup,
  ) {}

  async recognize(leaf: PixelLeaf, look: PixelLook): Promise<Sighting> {
    if (leaf.type === 'blank_screen') return this.#blankScreen(leaf, look);

    const { frame, scale } = look;
    const screen = boxOf(frame.size);
    const area = leaf.roi ? intersect(scaleBox(leaf.roi, scale), screen) : screen;
    if (leaf.roi && areaOf(toPicture(frame, area)) === 0) {
      const roi = formatBox(leaf.roi);
      return missed(`its ROI ${roi} covers nothing of the ${formatSize(frame.size)} screen`);
    }

    const sighting =
      (await this.#whereItWas(leaf, area, look)) ??
      (await this.#search(leaf, regionOf(frame, area), look));
    if (sighting.hit) this.#lastHits.set(leaf, sighting.hit);
    else this.#lastHits.delete(leaf);
    return sighting;
  }

  /** A small look around the last hit. It counts only if it finds the same thing, as clearly. */
  async #whereItWas(leaf: PlacedLeaf, area: Box, look: PixelLook): Promise<Sighting | undefined> {
    const last = this.#lastHits.get(leaf);
    if (!last?.bbox) return undefined;
    const { height } = sizeOf(last.bbox);
    const nearby = intersect(grow(last.bbox, Math.max(NEARBY_MARGIN, height)), area);
    if (areaOf(nearby) === 0 || areaOf(nearby) > areaOf(area) / 2) return undefined;

    const sighting = await this.#search(leaf, regionOf(look.frame, nearby), look);
    const { hit } = sighting;
    if (!hit?.bbox || hit.score < last.score - SCORE_WOBBLE) return undefined;
    // Text at the edge may be the end of a longer line, as "connected" is of "Disconnected".
    const isWhole = encloses(nearby, intersect(grow(hit.bbox, 2), area));
    return isWhole ? sighting : undefined;
  }

  #search(leaf: PlacedLeaf, region: Region, look: PixelLook): Promise<Sighting> {
    return leaf.type === 'ocr'
      ? this.#text(leaf, region, look)
      : this.#template(leaf, region, look);
  }

  async #text(leaf: LeafOf<'ocr'>, region: Region, { signal }: PixelLook): Promise<Sighting> {
    // Keyed by the area alone, so that every text question about it shares one pass.
    const lines = await this.#lines.answer(String(region.box), region.cutout, () =>
      this.workers.ocr.run('read', region.cutout, signal),
    );
    const labels = lines.map(({ text, bbox }) => ({ text, bbox: region.toDevice(bbox) }));
    return sightText('ocr', leaf, labels);
  }

  async #template(spec: LeafOf<'template'>, region: Region, look: PixelLook): Promise<Sighting> {
    try {
      const image = await this.templates(spec.template);
      // The template is brought to the video's size: enlarging the video would only blur it.
      const video = pictureScale(look.frame);
      const factor = uniformFactor(look.scale);
      const scale = { x: video.x * factor, y: video.y * factor };
      const question = JSON.stringify([image.key, spec, region.box, scale]);
      return await sightTemplate({ spec, image, region, scale }, (query) =>
        this.#placements.answer(question, region.cutout, () =>
          this.workers.template.run('search', query, look.signal),
        ),
      );
    } catch (error) {
      if (!hasCode(error, 'invalid-file')) throw error;
      return futile(error.message.replace(/\.$/, ''));
    }
  }

  async #blankScreen(leaf: LeafOf<'blank_screen'>, look: PixelLook): Promise<Sighting> {
    const { cutout } = regionOf(look.frame, boxOf(look.frame.size));
    const score = await this.#deviations.answer('screen', cutout, () =>
      this.workers.template.run('deviation', cutout, look.signal),
    );
    if (score < leaf.threshold) return sightedNowhere('blank_screen', score);
    const reason = `the screen is not blank: it varies by ${score.toFixed(1)}, over ${leaf.threshold}`;
    return missed(reason, { score });
  }
}
