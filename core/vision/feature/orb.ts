import { createRequire } from 'node:module';
import type * as OpenCv from '@techstark/opencv-js';
import type { Point, Size } from '../../model/geometry.ts';

export interface GreyImage extends Size {
  data: Uint8Array | Uint8ClampedArray;
}

export interface Keypoints {
  points: Point[];
  /** 32 bytes for each point. */
  descriptors: Uint8Array;
}

export interface Homography {
  /** Three rows of three. */
  matrix: number[];
  /** For each pair of points, whether it agrees. */
  inliers: boolean[];
}

/** The two operations that are taken from OpenCV, on plain arrays. */
export interface Orb {
  describe(image: GreyImage, most: number, mask?: Uint8Array | null): Keypoints;
  fit(pairs: [from: Point, to: Point][], tolerancePx: number): Homography | undefined;
}

/** The library's own types leave these out. */
type WithOrb = typeof OpenCv & {
  ORB: new (
    most: number,
    step: number,
    levels: number,
    edge: number,
  ) => Deletable & {
    detectAndCompute(...mats: unknown[]): void;
  };
};

interface Deletable {
  delete(): void;
}

const EDGE_THRESHOLD = 8;
const LEVEL_STEP = 1.2;
const LEVELS = 8;

let loading: Promise<Orb> | undefined;

export function loadOrb(): Promise<Orb> {
  return (loading ??= load());
}

async function load(): Promise<Orb> {
  const cv: WithOrb = await createRequire(import.meta.url)('@techstark/opencv-js');
  const matOf = ({ width, height }: Size, data: GreyImage['data']): OpenCv.Mat => {
    const mat = new cv.Mat(height, width, cv.CV_8UC1);
    mat.data.set(data);
    return mat;
  };

  return {
    describe: (image, most, mask) =>
      deleting((own) => {
        const [found, descriptors] = [own(new cv.KeyPointVector()), own(new cv.Mat())];
        own(new cv.ORB(most, LEVEL_STEP, LEVELS, EDGE_THRESHOLD)).detectAndCompute(
          own(matOf(image, image.data)),
          own(mask ? matOf(image, mask) : new cv.Mat()),
          found,
          descriptors,
        );
        const points = Array.from({ length: found.size() }, (_, index): Point => {
          const { x, y } = found.get(index).pt;
          return [x, y];
        });
        return { points, descriptors: descriptors.data.slice() };
      }),

    fit: (pairs, tolerancePx) =>
      deleting((own) => {
        const side = (index: 0 | 1): OpenCv.Mat =>
          own(
            cv.matFromArray(
              pairs.length,
              1,
              cv.CV_32FC2,
              pairs.flatMap((pair) => pair[index]),
            ),
          );
        const agree = own(new cv.Mat());
        const matrix = own(cv.findHomography(side(0), side(1), cv.RANSAC, tolerancePx, agree));
        if (matrix.rows === 0) return undefined;
        return { matrix: Array.from(matrix.data64F), inliers: Array.from(agree.data, Boolean) };
      }),
  };
}

/** OpenCV's objects live in WebAssembly memory, which no garbage collector frees. */
function deleting<Result>(
  work: (own: <Item extends Deletable>(item: Item) => Item) => Result,
): Result {
  const owned: Deletable[] = [];
  try {
    return work((item) => {
      owned.push(item);
      return item;
    });
  } finally {
    for (const item of owned) item.delete();
  }
}
