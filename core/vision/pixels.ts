import { type Box, type Size, sizeOf } from '../model/geometry.ts';
import { colorModelOf, type Picture, type Plane, planesOf, type YuvPicture } from './picture.ts';

/** Rows of interleaved channels, without padding. */
export interface Raster extends Size {
  channels: 1 | 3;
  data: Uint8ClampedArray;
}

/** Grey is BT.601 luma. */
export function luma(red: number, green: number, blue: number): number {
  return 0.299 * red + 0.587 * green + 0.114 * blue;
}

function newRaster({ width, height }: Size, channels: Raster['channels']): Raster {
  return { width, height, channels, data: new Uint8ClampedArray(width * height * channels) };
}

/**
 * The RGB of a box, shrunk by a whole `factor` in the same pass. Each result pixel is the mean of
 * a square; what is left over at the right and the bottom is dropped.
 */
export function readRgb(picture: Picture, box: Box, factor = 1): Raster {
  const { width, height } = sizeOf(box);
  const size = { width: Math.floor(width / factor), height: Math.floor(height / factor) };
  const raster = newRaster(size, 3);
  if (picture.format === 'rgba') fillFromRgba(raster, picture, box, factor);
  else fillFromYuv(raster, picture, box, factor);
  return raster;
}

export function readGrey(picture: Picture, box: Box): Raster {
  if (picture.format === 'rgba') return toGrey(readRgb(picture, box));

  const raster = newRaster(sizeOf(box), 1);
  const { data, width, height } = raster;
  const { black, gain } = colorModelOf(picture);
  const levels = Uint8ClampedArray.from({ length: 256 }, (_, level) => (level - black) * gain);
  for (let y = 0, to = 0; y < height; y++) {
    const row = (box[1] + y) * picture.width + box[0];
    for (let x = 0; x < width; x++) data[to++] = levels[picture.data[row + x] ?? 0] ?? 0;
  }
  return raster;
}

export function toGrey(rgb: Raster): Raster {
  const grey = newRaster(rgb, 1);
  const { data } = rgb;
  for (let to = 0, from = 0; to < grey.data.length; to++, from += 3) {
    grey.data[to] = luma(data[from] ?? 0, data[from + 1] ?? 0, data[from + 2] ?? 0);
  }
  return grey;
}

export function standardDeviation({ data }: Raster): number {
  let sum = 0;
  let squares = 0;
  for (let at = 0; at < data.length; at++) {
    const value = data[at] ?? 0;
    sum += value;
    squares += value * value;
  }
  return Math.sqrt(Math.max(0, squares / data.length - (sum / data.length) ** 2));
}

function fillFromRgba(raster: Raster, picture: Picture, [left, top]: Box, factor: number): void {
  const { data, width, height } = raster;
  const source = picture.data;
  const share = 1 / (factor * factor);
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0; x < width; x++, to += 3) {
      let red = 0;
      let green = 0;
      let blue = 0;
      for (let dy = 0; dy < factor; dy++) {
        let from = ((top + y * factor + dy) * picture.width + left + x * factor) * 4;
        for (let dx = 0; dx < factor; dx++, from += 4) {
          red += source[from] ?? 0;
          green += source[from + 1] ?? 0;
          blue += source[from + 2] ?? 0;
        }
      }
      data[to] = red * share;
      data[to + 1] = green * share;
      data[to + 2] = blue * share;
    }
  }
}

function fillFromYuv(raster: Raster, picture: YuvPicture, [left, top]: Box, factor: number): void {
  const { data, width, height } = raster;
  const [yPlane, uPlane, vPlane] = planesOf(picture);
  const { black, gain, shares } = colorModelOf(picture);
  const [redV, greenU, greenV, blueU] = shares;
  const chromaSide = Math.max(1, factor >> 1);

  for (let y = 0, to = 0; y < height; y++) {
    const row = top + y * factor;
    for (let x = 0; x < width; x++, to += 3) {
      const column = left + x * factor;
      const light = (meanOfSquare(yPlane, column, row, factor) - black) * gain;
      const u = meanOfSquare(uPlane, column >> 1, row >> 1, chromaSide) - 128;
      const v = meanOfSquare(vPlane, column >> 1, row >> 1, chromaSide) - 128;
      data[to] = light + redV * v;
      data[to + 1] = light - greenU * u - greenV * v;
      data[to + 2] = light + blueU * u;
    }
  }
}

function meanOfSquare({ data, stride }: Plane, left: number, top: number, side: number): number {
  if (side === 1) return data[top * stride + left] ?? 0;
  let sum = 0;
  for (let y = top; y < top + side; y++) {
    const row = y * stride + left;
    for (let x = 0; x < side; x++) sum += data[row + x] ?? 0;
  }
  return sum / (side * side);
}
