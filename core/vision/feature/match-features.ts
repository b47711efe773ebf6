import { type Box, clamp, type Point, sameSize, type Size } from '../../model/geometry.ts';
import { allocate, copyIn, intsAt, kernels, withScratch } from '../kernels/kernels.ts';
import {
  fromRgba,
  greyOut,
  halved,
  pixelsOf,
  type Surface,
  surfaceOf,
} from '../kernels/surface.ts';
import type { Cutout, RgbaPicture } from '../picture.ts';
import { resize } from '../template/resize.ts';
import { type GreyImage, type Keypoints, loadOrb, type Orb } from './orb.ts';
import { cornersOf, flawOfShape, resemblance } from './projection.ts';

export interface FeatureQuery {
  cutout: Cutout;
  template: RgbaPicture;
  /** The size that it is expected at, in the cutout's pixels. */
  size: Size;
  ratio: number;
  minMatches: number;
}

export interface FeatureAnswer {
  /** The template's. */
  keypoints: number;
  /** How many distinct points agree on one geometry. */
  inliers: number;
  /** Where that geometry puts the template in the cutout's window, unless it is absurd. */
  place?: { bbox: Box; center: Point };
  /** Why it is no hit. */
  flaw?: string;
}

type Pair = [template: Point, screen: Point];

const TEMPLATE_KEYPOINTS = 1000;
/** A small target on a busy screen would get too few of a thousand. */
const MOST_SCREEN_KEYPOINTS = 6000;
const KEYPOINTS_FOR_ITS_AREA = 250;
const RANSAC_PX = 5;
const LEAST_INLIERS = 4;
const LEAST_RESEMBLANCE = 0.5;
/** A template with sides this long keeps enough corners at half size, which is a quarter of the work. */
const HALVED_FROM_SIDE = 200;
const DESCRIPTOR_BYTES = 32;

export async function matchFeatures(query: FeatureQuery): Promise<FeatureAnswer> {
  const orb = await loadOrb();
  return withScratch(() => {
    const { cutout, size, ratio } = query;
    const zoom = Math.min(size.width, size.height) >= HALVED_FROM_SIDE ? 2 : 1;
    const shrink = (surface: Surface): Surface => (zoom === 2 ? halved(surface) : surface);
    const sized = sameSize(query.template, size) ? query.template : resize(query.template, size);
    const { grey: template, mask } = greyOf(shrink(fromRgba(sized)), true);
    const wanted = orb.describe(template, TEMPLATE_KEYPOINTS, mask);
    const keypoints = wanted.points.length;
    if (keypoints < LEAST_INLIERS) return { keypoints, inliers: 0 };

    const { grey: image } = greyOf(shrink(surfaceOf(cutout)), false);
    const most = (KEYPOINTS_FOR_ITS_AREA * image.data.length) / template.data.length;
    const seen = orb.describe(
      image,
      Math.round(clamp(most, TEMPLATE_KEYPOINTS, MOST_SCREEN_KEYPOINTS)),
    );
    const fitted = fit(orb, pairUp(wanted, seen, ratio));
    const { inliers, matrix } = fitted;

    const needed = Math.max(query.minMatches, LEAST_INLIERS);
    const tooFew = inliers < needed ? `${inliers} keypoints agree, needs ${needed}` : undefined;
    if (!matrix) return { keypoints, inliers, flaw: tooFew };
    const corners = cornersOf(matrix, template);
    const shape = flawOfShape(corners, template);
    if (shape)
      return {
        keypoints,
        inliers,
        flaw: `${inliers} keypoints agree, but by chance: the image would be ${shape} there`,
      };

    const likeness = resemblance(template, mask, image, matrix);
    const unlike = `the best place resembles it by ${likeness.toFixed(2)}, needs ${LEAST_RESEMBLANCE}`;
    const flaw = tooFew ?? (likeness < LEAST_RESEMBLANCE ? unlike : undefined);
    return { keypoints, inliers, flaw, place: placeOf(corners, zoom) };
  });
}

/** Whether a template can be found at all. */
export async function hasKeypoints(template: RgbaPicture): Promise<boolean> {
  const orb = await loadOrb();
  const { grey, mask } = withScratch(() => greyOf(fromRgba(template), true));
  return orb.describe(grey, TEMPLATE_KEYPOINTS, mask).points.length >= LEAST_INLIERS;
}

function greyOf(surface: Surface, hasMask: boolean): { grey: GreyImage; mask: Uint8Array | null } {
  const { width, height, stride } = greyOut(surface);
  const pixels = pixelsOf(surface);
  const channel = (offset: number): Uint8Array => {
    const levels = new Uint8Array(width * height);
    for (let y = 0, to = 0; y < height; y++) {
      for (let x = 0; x < width; x++) levels[to++] = pixels[y * stride + x * 4 + offset] ?? 0;
    }
    return levels;
  };
  const mask = hasMask ? channel(3).map((alpha) => (alpha > 0 ? 255 : 0)) : null;
  return { grey: { width, height, data: channel(0) }, mask: mask?.includes(0) ? mask : null };
}

/** Each of the template's points with its nearest on screen, where that is clearly the nearest. */
function pairUp(wanted: Keypoints, seen: Keypoints, ratio: number): Pair[] {
  const [ours, theirs, out] = [copyIn(wanted.descriptors), copyIn(seen.descriptors), allocate(12)];
  return wanted.points.flatMap((point, index): Pair[] => {
    kernels.nearestTwo(ours + index * DESCRIPTOR_BYTES, theirs, seen.points.length, out);
    const [nearest = -1, least = 0, second = 0] = intsAt(out, 3);
    const match = seen.points[nearest];
    return match && least < ratio * second ? [[point, match]] : [];
  });
}

function fit(orb: Orb, pairs: Pair[]): { inliers: number; matrix?: number[] } {
  const found = pairs.length >= LEAST_INLIERS ? orb.fit(pairs, RANSAC_PX) : undefined;
  if (!found) return { inliers: 0 };
  // Many keypoints of a template can all fall on one corner of the screen.
  const agreeing = pairs.filter((_, index) => found.inliers[index]);
  const distinct = (side: 0 | 1): number =>
    new Set(agreeing.map((pair) => String(pair[side].map(Math.round)))).size;
  return { inliers: Math.min(distinct(0), distinct(1)), matrix: found.matrix };
}

function placeOf(corners: Point[], zoom: number): FeatureAnswer['place'] {
  const [xs, ys] = [corners.map(([x]) => x * zoom), corners.map(([, y]) => y * zoom)];
  const mean = (values: number[]): number => values.reduce((a, b) => a + b) / values.length;
  return {
    bbox: [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)],
    center: [mean(xs), mean(ys)],
  };
}
