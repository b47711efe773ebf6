import { type Box, sameSize, type Size } from '../model/geometry.ts';
import { type Frame, regionOf } from './frame.ts';
import type { Cutout, RgbaPicture } from './picture.ts';
import type { VisionWorkers } from './workers.ts';

export interface Crop {
  picture: RgbaPicture;
  png: Uint8Array<ArrayBuffer>;
}

/** A box of a frame, in device pixels, brought to `size`. The pixels are converted off this thread. */
export async function cropFrame(
  workers: VisionWorkers,
  frame: Frame,
  { box, size }: { box: Box; size: Size },
  signal: AbortSignal,
): Promise<Crop> {
  const { default: sharp } = await import('sharp');
  const { data, ...raw } = await interleaved(workers, regionOf(frame, box).cutout, signal);
  const image = sharp(data, { raw }).ensureAlpha();
  if (!sameSize(raw, size)) image.resize({ ...size, fit: 'fill' });
  const [pixels, png] = await Promise.all([
    image.clone().raw().toUint8Array(),
    image.clone().png({ compressionLevel: 3 }).toUint8Array(),
  ]);
  return { picture: { format: 'rgba', ...size, data: pixels.data }, png: new Uint8Array(png.data) };
}

async function interleaved(
  workers: VisionWorkers,
  cutout: Cutout,
  signal: AbortSignal,
): Promise<Size & { channels: 1 | 3 | 4; data: Uint8Array | Uint8ClampedArray }> {
  const { format, width, height, data } = cutout.picture;
  if (format === 'rgba') return { width, height, channels: 4, data };
  return workers.pixels.run('rgb', { cutout }, signal);
}
