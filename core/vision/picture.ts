import { type Box, boxOf, moveBox, type Size, sizeOf } from '../model/geometry.ts';

/** Pixels as they arrived. They are converted only for a region that somebody asks about. */
export type Picture = RgbaPicture | YuvPicture;

export interface RgbaPicture extends Size {
  format: 'rgba';
  data: Uint8Array;
}

/** A Y plane, then U and V planes of half the width and height. Both sides are even. */
export interface YuvPicture extends Size {
  format: 'i420';
  data: Uint8Array;
  matrix: 'bt601' | 'bt709';
  fullRange: boolean;
}

/** A copy of part of a picture, small enough to send to a worker. */
export interface Cutout {
  picture: Picture;
  /** The part that was asked for. The copy can be a pixel larger, to keep chroma aligned. */
  window: Box;
}

export interface Plane {
  data: Uint8Array;
  /** Bytes from one row to the next. */
  stride: number;
}

export function planesOf({ data, width, height }: YuvPicture): [y: Plane, u: Plane, v: Plane] {
  const luma = width * height;
  const chroma = luma / 4;
  return [
    { data: data.subarray(0, luma), stride: width },
    { data: data.subarray(luma, luma + chroma), stride: width / 2 },
    { data: data.subarray(luma + chroma), stride: width / 2 },
  ];
}

/** How much of V goes to red, of U and V to green, and of U to blue. */
type Shares = [redV: number, greenU: number, greenV: number, blueU: number];

const FULL_RANGE_SHARES: Record<YuvPicture['matrix'], Shares> = {
  bt601: [1.402, 0.344136, 0.714136, 1.772],
  bt709: [1.5748, 0.187324, 0.468124, 1.8556],
};

/** The way from a picture's levels to RGB: light is `(Y - black) * gain`. */
export function colorModelOf({ matrix, fullRange }: YuvPicture): {
  black: number;
  gain: number;
  shares: Shares;
} {
  const shares = FULL_RANGE_SHARES[matrix];
  if (fullRange) return { black: 0, gain: 1, shares };
  return {
    black: 16,
    gain: 255 / 219,
    shares: shares.map((share) => (share * 255) / 224) as Shares,
  };
}

/** `box` must lie inside the picture. */
export function cutOut(picture: Picture, box: Box): Cutout {
  if (String(box) === String(boxOf(picture))) return { picture, window: box };
  const [x1, y1, x2, y2] = box;

  if (picture.format === 'rgba') {
    const size = sizeOf(box);
    const data = new Uint8Array(size.width * size.height * 4);
    copyRows({ data: picture.data, stride: picture.width * 4 }, [x1 * 4, y1, x2 * 4, y2], data);
    return { picture: { format: 'rgba', ...size, data }, window: boxOf(size) };
  }

  const even: Box = [x1 - (x1 % 2), y1 - (y1 % 2), x2 + (x2 % 2), y2 + (y2 % 2)];
  const half: Box = [even[0] / 2, even[1] / 2, even[2] / 2, even[3] / 2];
  const size = sizeOf(even);
  const copy = { ...picture, ...size, data: new Uint8Array(size.width * size.height * 1.5) };
  const [y, u, v] = planesOf(picture);
  const [toY, toU, toV] = planesOf(copy);
  copyRows(y, even, toY.data);
  copyRows(u, half, toU.data);
  copyRows(v, half, toV.data);
  return { picture: copy, window: moveBox(box, -even[0], -even[1]) };
}

function copyRows({ data, stride }: Plane, [x1, y1, x2, y2]: Box, target: Uint8Array): void {
  for (let y = y1; y < y2; y++) {
    target.set(data.subarray(y * stride + x1, y * stride + x2), (y - y1) * (x2 - x1));
  }
}
