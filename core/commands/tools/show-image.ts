import type { SKRSContext2D } from '@napi-rs/canvas';
import { z } from 'zod';
import { writeAtomically } from '../../base/files.ts';
import { newImagePath } from '../../evidence/agent-images.ts';
import { formatSize, type Scale, scaleBetween, type Size } from '../../model/geometry.ts';
import { type Frame, stillFrame } from '../../vision/frame.ts';
import { encodeJpegWithin, encodePng, resized, shrunkForViewing } from '../../vision/image-file.ts';
import type { RgbaPicture } from '../../vision/picture.ts';
import type { Call } from '../command.ts';
import type { Seat } from './seat.ts';

/** Some clients refuse a result of over 1 MB, and base64 adds a third. */
const MOST_IMAGE_BYTES = 600_000;
/** Models shrink a longer image unasked, and points read from it would then be off. */
const LONGEST_SIDE = 1990;

export const shownImageSchema = z.object({
  ok: z.literal(true),
  path: z.string(),
  width: z.number(),
  height: z.number(),
  image_width: z.number(),
  image_height: z.number(),
  scale: z.number(),
  coordinates: z.string(),
});
type ShownImage = z.infer<typeof shownImageSchema>;

export interface ShowOptions {
  fullResolution?: boolean;
  /** Draws on the shrunken image. `scale` leads from device pixels to its own. */
  overlay?: (canvas: SKRSContext2D, scale: Scale, font: (pixels: number) => string) => void;
  /** Lower where one reply holds several images. */
  mostBytes?: number;
}

/** Saves a frame, and sends it to the caller. Without a seat, it is of no device. */
export async function showFrame(
  { workspace, report }: Call,
  seat: Seat | undefined,
  frame: Frame,
  { fullResolution = false, overlay, mostBytes = MOST_IMAGE_BYTES }: ShowOptions = {},
): Promise<ShownImage> {
  const size = fullResolution ? frame.size : viewingSize(frame.size);
  const scale = scaleBetween(frame.size, size);
  const plain = await resized(frame, size);
  const picture = overlay ? await drawnOn(plain, scale, overlay) : plain;

  const png = await encodePng(stillFrame(picture));
  const path = newImagePath(workspace.outFolder, seat?.open.device.serial ?? 'image');
  await writeAtomically(path, png);

  const fits = png.length <= mostBytes;
  const bytes = fits ? png : await encodeJpegWithin(picture, mostBytes);
  report({ kind: 'image', bytes, mimeType: fits ? 'image/png' : 'image/jpeg' });
  return {
    ok: true,
    path,
    ...frame.size,
    image_width: size.width,
    image_height: size.height,
    scale: Number(scale.x.toFixed(6)),
    coordinates: coordinatesOf(frame.size, size),
  };
}

function viewingSize(size: Size): Size {
  const { width, height } = shrunkForViewing(size);
  const factor = Math.min(1, LONGEST_SIDE / Math.max(width, height));
  return { width: Math.round(width * factor), height: Math.round(height * factor) };
}

async function drawnOn(
  picture: RgbaPicture,
  scale: Scale,
  overlay: NonNullable<ShowOptions['overlay']>,
): Promise<RgbaPicture> {
  const { canvasOf, captionFont, pictureOf } = await import('../../vision/drawing.ts');
  const canvas = canvasOf(picture);
  overlay(canvas, scale, captionFont);
  return pictureOf(canvas);
}

function coordinatesOf(device: Size, image: Size): string {
  const rule = `Every tool takes device pixels, of ${formatSize(device)}.`;
  if (device.width === image.width) return `${rule} The image has the same.`;
  return `${rule} Divide a point of the ${formatSize(image)} image by scale.`;
}
