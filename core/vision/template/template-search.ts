import { type Box, boxOf, clamp, moveBox, sameSize, type Size } from '../../model/geometry.ts';
import { withoutOverlaps } from '../../model/instances.ts';
import { withScratch } from '../kernels/kernels.ts';
import { fromRgba, greyOut, partOf, type Surface, surfaceOf, toRgba } from '../kernels/surface.ts';
import type { Cutout, RgbaPicture } from '../picture.ts';
import { type Discolouring, discolouring, lookOf } from './appearance.ts';
import { bestFirst, climb, findPeaks, type Peak } from './peaks.ts';
import { type Level, Pyramid } from './pyramid.ts';
import { resize } from './resize.ts';
import { maskOf, withHardAlpha } from './template-image.ts';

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
/** What a place may lack on a coarse level, beyond what shrinking explains. */
const COARSE_SLACK = 0.15;
/** However badly they score, the best few go on: one of them is the nearest miss. */
const ALWAYS_FOLLOWED = 8;
const MOST_FOLLOWED = 600;
/** Places times pixels, on one level. It bounds the time on a screen full of near misses. */
const FOLLOWING_BUDGET = 2e6;
const WIDEST_REACH = 5;
const MOST_INSTANCES = 200;

/** Scores every position of a shrunken picture, and follows the likely ones up to full size. */
export function searchTemplate(query: TemplateQuery): TemplateAnswer {
  return withScratch(() => {
    const image = surfaceOf(query.cutout);
    const pyramid = new Pyramid(query.grayscale ? greyOut(image) : image);
    const placements = query.sizes.flatMap((size) => placementsAt(size, pyramid, query));
    placements.sort(bestFirst);
    const passing = placements.filter((each) => each.score >= query.threshold && !each.discoloured);
    const matches = withoutOverlaps(passing, SAME_INSTANCE_OVERLAP, MOST_INSTANCES);
    return { matches, best: placements[0] };
  });
}

function placementsAt(size: Size, pyramid: Pyramid, query: TemplateQuery): Placement[] {
  const { template, threshold, grayscale, matchColor } = query;
  const picture = withHardAlpha(sameSize(template, size) ? template : resize(template, size));
  const surface = fromRgba(picture);
  const levels = pyramid.levelsFor(grayscale ? greyOut(surface) : surface);
  const peaks = withScratch(() => follow(levels, threshold));

  const isJudged = ({ score }: Peak): boolean => matchColor && score >= threshold;
  const mask = peaks.some(isJudged) ? maskOf(picture) : undefined;
  const wanted = mask !== undefined && lookOf(picture, mask);
  const lookAt = (part: Surface): Discolouring | undefined =>
    wanted ? discolouring(lookOf(toRgba(part), mask), wanted, grayscale) : undefined;

  return peaks.map((peak) => {
    const bbox = moveBox(boxOf(size), peak.x, peak.y);
    const discoloured = isJudged(peak) ? lookAt(partOf(pyramid.base, bbox)) : undefined;
    return { bbox, score: Math.min(peak.score, 1), discoloured };
  });
}

function follow([coarsest, ...finer]: [Level, ...Level[]], threshold: number): Peak[] {
  if (!(coarsest.pattern.norm > 0)) return [];
  let peaks = findPeaks(coarsest.image, coarsest.sample ?? coarsest.pattern, 0, MOST_FOLLOWED);
  let { fidelity } = coarsest;
  for (const { image, pattern, fidelity: next } of finer) {
    const affordable = FOLLOWING_BUDGET / pattern.opaque;
    const isLikely = ({ score }: Peak, rank: number): boolean =>
      score >= threshold * fidelity - (rank < affordable ? COARSE_SLACK : 0);
    // Along an edge a coarse peak can be well off, and grain makes the true one a needle.
    const wide = clamp(Math.floor(Math.sqrt(affordable / ALWAYS_FOLLOWED) / 2), 1, WIDEST_REACH);
    const climbed = peaks
      .filter((peak, rank) => rank < ALWAYS_FOLLOWED || isLikely(peak, rank))
      .map(({ x, y }, rank) =>
        climb(image, pattern, { x: x * 2, y: y * 2 }, rank < ALWAYS_FOLLOWED ? wide : 1),
      );
    const distinct = new Map(climbed.map((peak) => [peak.y * image.width + peak.x, peak]));
    peaks = [...distinct.values()].sort(bestFirst);
    fidelity = next;
  }
  // Where the only level was scored in floats, this makes the scores exact.
  const { image, pattern } = coarsest;
  const passing = peaks.filter(
    ({ score }, rank) => rank === 0 || score >= threshold - COARSE_SLACK,
  );
  return finer.length > 0 ? passing : passing.map((peak) => climb(image, pattern, peak, 1));
}
