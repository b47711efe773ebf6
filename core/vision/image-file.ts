import type { Sharp } from 'sharp';
import { PlayproofError } from '../base/errors.ts';
import { readBytes } from '../base/files.ts';
import { LIMITS } from '../base/limits.ts';
import { formatSize, boxOf, sameSize, type Size } from '../model/geometry.ts';
import type { Frame } from './frame.ts';
import type { Picture, RgbaPicture } from './picture.ts';

const VIEWING_SIDE = 720;
const THUMBNAIL_SIDE = 360;
const LEAST_QUALITY = 10;

export async function readImage(path: string): Promise<RgbaPicture> {
  return decodeImage(await readImageBytes(path), path);
}

export function readImageBytes(path: string): Promise<Buffer> {
  return readBytes(path, LIMITS.imageMegabytes);
}

/** `path` only names the image in errors. */
export async function decodeImage(bytes: Buffer, path: string): Promise<RgbaPicture> {
  if (bytes.length === 0) {
    throw new PlayproofError('invalid-file', `${path} is empty (0 bytes). Save the image again.`);
  }
  try {
    return await (bytes.toString('latin1', 0, 2) === 'BM' ? decodeBmp(bytes) : decode(bytes));
  } catch (cause) {
    const message =
      cause instanceof TooLarge
        ? `${path} is ${cause.message}, over the limit of ${LIMITS.imageMegapixels} megapixels. Shrink or crop it.`
        : `${path} is not a PNG, JPEG, WebP or BMP image, or is damaged. Save it again as a PNG.`;
    throw new PlayproofError('invalid-file', message, { cause });
  }
}

/** Its message is the image's size. */
class TooLarge extends Error {}

function checkSize(size: Size): void {
  if (size.width * size.height > LIMITS.imageMegapixels * 1e6) throw new TooLarge(formatSize(size));
}

async function decode(bytes: Buffer): Promise<RgbaPicture> {
  const { default: sharp } = await import('sharp');
  const image = sharp(bytes, { limitInputPixels: false });
  checkSize(await image.metadata());
  const { data, info } = await image.toColourspace('srgb').ensureAlpha().raw().toUint8Array();
  return { format: 'rgba', width: info.width, height: info.height, data };
}

/** sharp does not read BMP. */
async function decodeBmp(bytes: Buffer): Promise<RgbaPicture> {
  checkSize({ width: Math.abs(bytes.readInt32LE(18)), height: Math.abs(bytes.readInt32LE(22)) });
  const { createCanvas, loadImage } = await import('@napi-rs/canvas');
  const image = await loadImage(bytes);
  const { width, height } = image;
  const canvas = createCanvas(width, height).getContext('2d');
  canvas.drawImage(image, 0, 0);
  const { data } = canvas.getImageData(0, 0, width, height);
  return { format: 'rgba', width, height, data: new Uint8Array(data) };
}

/** A PNG at the device's resolution, so that boxes and crops apply to it as they are. */
export async function encodePng(frame: Frame): Promise<Buffer> {
  return (await atDeviceSize(frame)).png({ compressionLevel: 3 }).toBuffer();
}

/** The same as a JPEG that recognisers score alike, for a fraction of the time and the space. */
export async function encodeFineJpeg(frame: Frame): Promise<Buffer> {
  return (await atDeviceSize(frame)).jpeg({ quality: 90, optimiseCoding: false }).toBuffer();
}

async function atDeviceSize({ picture, size }: Frame): Promise<Sharp> {
  const image = await toImage(picture);
  return sameSize(picture, size) ? image : image.resize({ ...size, fit: 'fill' });
}

/** Large enough to read, and cheap for an agent to look at. It never enlarges. */
export function shrunkForViewing({ width, height }: Size): Size {
  const factor = Math.min(1, VIEWING_SIDE / Math.min(width, height));
  return { width: Math.round(width * factor), height: Math.round(height * factor) };
}

export async function resized({ picture }: Frame, size: Size): Promise<RgbaPicture> {
  const image = (await toImage(picture)).resize({ ...size, fit: 'fill' });
  const { data } = await image.raw().toUint8Array();
  return { format: 'rgba', ...size, data: await withAlpha(data, size) };
}

/** In one pipeline, sharp would take off the alpha after adding it. */
async function withAlpha(rgb: Uint8Array, size: Size): Promise<Uint8Array> {
  const { default: sharp } = await import('sharp');
  const image = sharp(rgb, { raw: { ...size, channels: 3 } });
  return (await image.ensureAlpha().raw().toUint8Array()).data;
}

/** The best JPEG of at most `mostBytes`, or else the smallest that is still legible. */
export async function encodeJpegWithin(picture: Picture, mostBytes: number): Promise<Buffer> {
  const image = await toImage(picture);
  for (let quality = 85; ; quality -= 15) {
    const jpeg = await image.clone().jpeg({ quality }).toBuffer();
    if (jpeg.length <= mostBytes || quality <= LEAST_QUALITY) return jpeg;
  }
}

/** A JPEG that is large enough to tell a screen by. */
export async function encodeThumbnail({ picture }: Frame): Promise<Buffer> {
  return (await toImage(picture, THUMBNAIL_SIDE))
    .jpeg({ quality: 70, optimiseCoding: false })
    .toBuffer();
}

/** Halved until its longer side is at most `side`. It takes milliseconds, so a run is not kept waiting. */
async function toImage(picture: Picture, side = Infinity): Promise<Sharp> {
  const [{ default: sharp }, { withScratch }, { halved, surfaceOf, toRgba }] = await Promise.all([
    import('sharp'),
    import('./kernels/kernels.ts'),
    import('./kernels/surface.ts'),
  ]);
  const { data, width, height } = withScratch(() => {
    let image = surfaceOf({ picture, window: boxOf(picture) });
    while (Math.max(image.width, image.height) > side && Math.min(image.width, image.height) > 1)
      image = halved(image);
    return toRgba(image);
  });
  return sharp(data, { raw: { width, height, channels: 4 } }).removeAlpha();
}

/** A PNG that keeps the picture's transparency. */
export async function encodeRgbaPng({ data, width, height }: RgbaPicture): Promise<Buffer> {
  const { default: sharp } = await import('sharp');
  return sharp(data, { raw: { width, height, channels: 4 } })
    .png()
    .toBuffer();
}
