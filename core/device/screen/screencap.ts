import { PlayproofError } from '../../base/errors.ts';
import type { Size } from '../../model/geometry.ts';

export interface Screenshot extends Size {
  /** Four bytes a pixel. The fourth means nothing. */
  rgba: Uint8Array;
}

interface PixelFormat {
  bytes: number;
  toRgba(pixels: Buffer): Uint8Array;
}

const RGBX: PixelFormat = { bytes: 4, toRgba: (pixels) => pixels };

/** By Android's PixelFormat number. */
const FORMATS: Record<number, PixelFormat> = {
  1: RGBX,
  2: RGBX,
  3: converted(3, (pixels, at) => pixels.readUIntLE(at, 3)),
  4: converted(2, (pixels, at) => expand565(pixels.readUInt16LE(at))),
  5: converted(4, (pixels, at) => pixels.readUIntBE(at, 3)),
};

/** Newer systems add a colour space to the width, height and format. */
const HEADER_LENGTHS = [16, 12];
/** Some phones print warnings before the image. */
const MAX_NOISE_BYTES = 4096;

/** Reads the raw output of `screencap`, which is several times quicker to get than its PNG. */
export function parseScreencap(output: Buffer): Screenshot {
  const lastStart = Math.min(MAX_NOISE_BYTES, output.length - 12);
  for (let start = 0; start <= lastStart; start++) {
    const width = output.readUInt32LE(start);
    const height = output.readUInt32LE(start + 4);
    const format = FORMATS[output.readUInt32LE(start + 8)];
    if (!format || width === 0 || height === 0) continue;

    const pixelsAt = output.length - width * height * format.bytes;
    if (HEADER_LENGTHS.includes(pixelsAt - start)) {
      return { width, height, rgba: format.toRgba(output.subarray(pixelsAt)) };
    }
  }
  const said = output
    .toString('latin1', 0, 200)
    .replace(/[^ -~]+/g, ' ')
    .trim();
  throw new PlayproofError(
    'device-failed',
    `The phone's screencap gave no image (${output.length} bytes${said && `: "${said}"`}). ` +
      'The app in front may forbid screenshots.',
  );
}

/** `read` gives one pixel with red in its lowest byte. */
function converted(bytes: number, read: (pixels: Buffer, at: number) => number): PixelFormat {
  const toRgba = (pixels: Buffer): Uint8Array => {
    const rgba = new Uint32Array(pixels.length / bytes);
    for (let index = 0; index < rgba.length; index++) rgba[index] = read(pixels, index * bytes);
    return new Uint8Array(rgba.buffer);
  };
  return { bytes, toRgba };
}

function expand565(pixel: number): number {
  const red = Math.round(((pixel >> 11) * 255) / 31);
  const green = Math.round((((pixel >> 5) & 63) * 255) / 63);
  const blue = Math.round(((pixel & 31) * 255) / 31);
  return red | (green << 8) | (blue << 16);
}
