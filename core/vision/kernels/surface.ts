import { type Box, type Size, sizeOf } from '../../model/geometry.ts';
import { colorModelOf, type Cutout, type RgbaPicture, type YuvPicture } from '../picture.ts';
import { allocate, bytesAt, copyIn, kernels } from './kernels.ts';

/** RGBA pixels in the kernels' memory. */
export interface Surface extends Size {
  address: number;
  /** Bytes from one row to the next. */
  stride: number;
}

const FIXED_ONE = 8192;

/** A copy of a cutout's window. */
export function surfaceOf({ picture, window }: Cutout): Surface {
  return partOf(picture.format === 'rgba' ? fromRgba(picture) : fromYuv(picture), window);
}

export function fromRgba({ data, width, height }: RgbaPicture): Surface {
  return { address: copyIn(data), stride: width * 4, width, height };
}

export function toRgba({ address, stride, width, height }: Surface): RgbaPicture {
  const data = new Uint8Array(width * height * 4);
  for (let y = 0; y < height; y++)
    data.set(bytesAt(address + y * stride, width * 4), y * width * 4);
  return { format: 'rgba', width, height, data };
}

/** It shares the pixels. */
export function partOf({ address, stride }: Surface, box: Box): Surface {
  return { address: address + box[1] * stride + box[0] * 4, stride, ...sizeOf(box) };
}

/** Each pixel is the mean of four. An odd last row or column is dropped. */
export function halved({ address, stride, width, height }: Surface): Surface {
  const half = blank({ width: width >> 1, height: height >> 1 });
  kernels.halve(address, stride, half.width, half.height, half.address);
  return half;
}

/** In place, and with whatever lies between its rows. */
export function greyOut(surface: Surface): Surface {
  const { address, stride, width, height } = surface;
  kernels.greyOut(address, (height - 1) * stride + width * 4);
  return surface;
}

/** A view of the pixels, with the stride of the surface. */
export function pixelsOf({ address, stride, width, height }: Surface): Uint8Array {
  return bytesAt(address, (height - 1) * stride + width * 4);
}

function blank({ width, height }: Size): Surface {
  return { address: allocate(width * height * 4), stride: width * 4, width, height };
}

function fromYuv(picture: YuvPicture): Surface {
  const { data, width, height } = picture;
  const { black, gain: lumaGain, shares } = colorModelOf(picture);
  const gains = [lumaGain, ...shares];
  const factors = copyIn(
    Int16Array.of(black, ...gains.map((gain) => Math.round(gain * FIXED_ONE))),
  );

  const luma = copyIn(data);
  const chromaBytes = (width * height) / 4;
  const surface = blank({ width, height });
  for (let y = 0; y < height; y++) {
    const u = luma + width * height + (y >> 1) * (width >> 1);
    const row = surface.address + y * surface.stride;
    kernels.yuvToRgba(luma + y * width, u, u + chromaBytes, width, factors, row);
  }
  return surface;
}
