import type { RgbaPicture } from '../picture.ts';
import { lookOf } from './appearance.ts';

export interface TemplateImage {
  /** The file's stem. */
  name: string;
  /** Changes whenever the pixels do. */
  key: string;
  /** Alpha is the mask. */
  picture: RgbaPicture;
}

/** Finds a template by the name in a task. Throws an `invalid-file` error for an unusable one. */
export type TemplateLookup = (name: string) => Promise<TemplateImage>;

const FLAT_DEVIATION = 3;
const OPAQUE_FROM = 128;

/** 1 for each pixel that counts, or null where all do. */
export function maskOf({ data }: RgbaPicture): Uint8Array | null {
  const mask = new Uint8Array(data.length / 4);
  for (let at = 0; at < mask.length; at++)
    mask[at] = Number((data[at * 4 + 3] ?? 0) >= OPAQUE_FROM);
  return mask.includes(0) ? mask : null;
}

/** A copy in which each pixel either counts in full or not at all. */
export function withHardAlpha(picture: RgbaPicture): RgbaPicture {
  const data = new Uint8Array(picture.data);
  for (let at = 3; at < data.length; at += 4) data[at] = (data[at] ?? 0) >= OPAQUE_FROM ? 255 : 0;
  return { ...picture, data };
}

/** Finishes "The template …" for one that would match anywhere or nowhere. */
export function flawOf(picture: RgbaPicture): string | undefined {
  const mask = maskOf(picture);
  if (mask && !mask.includes(1)) return 'is wholly transparent. Capture it again.';
  if (lookOf(picture, mask).deviation >= FLAT_DEVIATION) return undefined;
  return 'is nearly one flat colour, so it would match anywhere. Capture a part with more detail.';
}
