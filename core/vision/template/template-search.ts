import {
  type Box,
  boxOf,
  grow,
  intersect,
  moveBox,
  overlap,
  sameSize,
  type Size,
} from '../../model/geometry.ts';
import type { Cutout, Picture, RgbaPicture } from '../picture.ts';
import { type Raster, readRgb, toGrey } from '../pixels.ts';
import { type Discolouring, discolouring, lookOf } from './appearance.ts';
import type { Imaging } from './opencv.ts';
import { highestPeak, localPeaks } from './peaks.ts';
import { maskOf } from './template-image.ts';

export interface TemplateQuery {
  cutout: Cutout;
  template: RgbaPicture;
  /** The sizes to try the template at, in the cutout's pixels. Each fits its window. */
  sizes: Size[];
  threshold: number;
  grayscale: boolean;
  matchColor: boolean;
}

export interface Placement {
  /** Relative to the cutout's window. */
  bbox: Box;
  score: number;
  discoloured?: Discolouring;
}

export interface TemplateAnswer {
  /** Every instance, best first. */
  matches: Placement[];
  /** The best place of all, also where it is no match. */
  best: Placement | undefined;
}

const SAME_INSTANCE_OVERLAP = 0.3;
const SAME_PLACE_OVERLAP = 0.7;
/** A template must keep this many pixels a side to still be told apart when shrunk. */
const MIN_COARSE_SIDE = 6;
/** Shrinking costs a true match up to this much of its score, when it falls between pixels. */
const COARSE_SLACK = 0.25;
/** Below this a place is not even worth naming as the nearest miss. */
const COARSE_FLOOR = 0.1;
const ALWAYS_REFINED = 5;
const MOST_PLACES = 100;

/** Searches a shrunken picture for likely places, then scores only those at full size. */
export function searchTemplate(imaging: Imaging, query: TemplateQuery): TemplateAnswer {
  const placements = query.sizes
    .flatMap((size) => searchAtSize(imaging, query, size))
    .sort((a, b) => b.score - a.score);
  const passing = placements.filter((each) => each.score >= query.threshold && !each.discoloured);
  return { matches: withoutOverlaps(passing, SAME_INSTANCE_OVERLAP), best: placements[0] };
}

function searchAtSize(imaging: Imaging, query: TemplateQuery, size: Size): Placement[] {
  const { picture, window } = query.cutout;
  const template = sameSize(query.template, size)
    ? query.template
    : imaging.resize(query.template, size);
  const read = (source: Picture, box: Box, factor = 1): Raster => {
    const rgb = readRgb(source, box, factor);
    return query.grayscale ? toGrey(rgb) : rgb;
  };

  const mask = maskOf(template);
  const { factor, coarseMask } = chooseShrinking(size, mask);
  const coarseTemplate = read(template, boxOf(size), factor);
  const coarseMap = imaging.correlate(read(picture, window, factor), coarseTemplate, coarseMask);

  const places = localPeaks(coarseMap, COARSE_FLOOR).map(({ x, y, score }) => ({
    score,
    bbox: moveBox(boxOf(size), window[0] + x * factor, window[1] + y * factor),
  }));
  const shortlist = withoutOverlaps(places, SAME_PLACE_OVERLAP).filter(
    ({ score }, rank) => rank < ALWAYS_REFINED || score >= query.threshold - COARSE_SLACK,
  );

  const fineTemplate = read(template, boxOf(size));
  const templateLook = lookOf(readRgb(template, boxOf(size)), mask);
  return shortlist.map(({ bbox: roughly }) => {
    const around = intersect(grow(roughly, factor), window);
    const peak = highestPeak(imaging.correlate(read(picture, around), fineTemplate, mask));
    const bbox = moveBox(boxOf(size), around[0] + peak.x, around[1] + peak.y);
    const discoloured =
      query.matchColor && peak.score >= query.threshold
        ? discolouring(lookOf(readRgb(picture, bbox), mask), templateLook, query.grayscale)
        : undefined;
    const score = Math.min(peak.score, 1);
    return { bbox: moveBox(bbox, -window[0], -window[1]), score, discoloured };
  });
}

/** The most that the template can be shrunk and still keep enough pixels that count. */
function chooseShrinking(
  size: Size,
  mask: Uint8Array | null,
): { factor: number; coarseMask: Uint8Array | null } {
  for (const factor of [4, 2]) {
    if (Math.min(size.width, size.height) < MIN_COARSE_SIDE * factor) continue;
    const coarseMask = mask && shrinkMask(mask, size, factor);
    const opaque = coarseMask?.reduce((sum, pixel) => sum + pixel, 0) ?? Infinity;
    if (opaque >= MIN_COARSE_SIDE ** 2) return { factor, coarseMask };
  }
  return { factor: 1, coarseMask: mask };
}

/** A shrunken pixel counts only where all of it is opaque. */
function shrinkMask(mask: Uint8Array, { width, height }: Size, factor: number): Uint8Array {
  const columns = Math.floor(width / factor);
  const rows = Math.floor(height / factor);
  const shrunk = new Uint8Array(columns * rows).fill(1);
  for (let y = 0; y < rows * factor; y++) {
    for (let x = 0; x < columns * factor; x++) {
      if (mask[y * width + x] === 1) continue;
      shrunk[Math.floor(y / factor) * columns + Math.floor(x / factor)] = 0;
    }
  }
  return shrunk;
}

/** Greedy non-maximum suppression of boxes that are sorted best first. */
function withoutOverlaps<Item extends { bbox: Box }>(items: Item[], maxOverlap: number): Item[] {
  const kept: Item[] = [];
  for (const item of items) {
    if (kept.length === MOST_PLACES) break;
    if (kept.every(({ bbox }) => overlap(bbox, item.bbox) <= maxOverlap)) kept.push(item);
  }
  return kept;
}
