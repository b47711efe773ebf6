import { createRequire } from 'node:module';
import type * as OpenCv from '@techstark/opencv-js';
import type { Size } from '../../model/geometry.ts';
import type { RgbaPicture } from '../picture.ts';
import type { Raster } from '../pixels.ts';

/** A score for each position of a template's top left corner. */
export interface ScoreMap extends Size {
  scores: Float32Array;
}

/** The few operations that are taken from OpenCV, on plain arrays. */
export interface Imaging {
  /** Zero-mean normalised cross-correlation. */
  correlate(image: Raster, template: Raster, mask: Uint8Array | null): ScoreMap;
  resize(picture: RgbaPicture, size: Size): RgbaPicture;
}

/** Rounding can lift a perfect score a little over 1. More than that is a division by nearly 0. */
const HIGHEST_SANE_SCORE = 1.01;

const EMPTY: Size = { width: 0, height: 0 };

export async function loadImaging(): Promise<Imaging> {
  const cv: typeof OpenCv = await createRequire(import.meta.url)('@techstark/opencv-js');

  /** A Mat lives in WebAssembly memory, which no garbage collector frees. */
  function withMats<T>(work: (mat: (size: Size, channels: 1 | 3 | 4) => OpenCv.Mat) => T): T {
    const types = { 1: cv.CV_8UC1, 3: cv.CV_8UC3, 4: cv.CV_8UC4 };
    const mats: OpenCv.Mat[] = [];
    try {
      return work(({ width, height }, channels) => {
        const mat = new cv.Mat(height, width, types[channels]);
        mats.push(mat);
        return mat;
      });
    } finally {
      for (const mat of mats) mat.delete();
    }
  }

  function filled(mat: OpenCv.Mat, data: ArrayLike<number>): OpenCv.Mat {
    mat.data.set(data);
    return mat;
  }

  return {
    correlate: (image, template, mask) =>
      withMats((mat) => {
        const width = image.width - template.width + 1;
        const height = image.height - template.height + 1;
        const result = mat(EMPTY, 1);
        cv.matchTemplate(
          filled(mat(image, image.channels), image.data),
          filled(mat(template, template.channels), template.data),
          result,
          cv.TM_CCOEFF_NORMED,
          mask ? filled(mat(template, 1), mask) : mat(EMPTY, 1),
        );
        const scores = result.data32F.slice();
        for (let at = 0; at < scores.length; at++) {
          if (!(Math.abs(scores[at] ?? 0) <= HIGHEST_SANE_SCORE)) scores[at] = 0;
        }
        return { width, height, scores };
      }),

    resize: (picture, size) =>
      withMats((mat) => {
        const result = mat(size, 4);
        const filter = size.width < picture.width ? cv.INTER_AREA : cv.INTER_LINEAR;
        const source = filled(mat(picture, 4), picture.data);
        cv.resize(source, result, new cv.Size(size.width, size.height), 0, 0, filter);
        return { format: 'rgba', ...size, data: result.data.slice() };
      }),
  };
}
