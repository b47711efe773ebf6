import { clamp, type Size } from '../../model/geometry.ts';
import type { RgbaPicture } from '../picture.ts';

type Shares = [index: number, share: number][];

/** By area where it shrinks, and bilinearly where it enlarges. */
export function resize(picture: RgbaPicture, { width, height }: Size): RgbaPicture {
  const columns = sharesAlong(picture.width, width);
  const data = new Uint8ClampedArray(width * height * 4);
  const mixedRow = new Float32Array(picture.width * 4);
  for (const [y, rows] of sharesAlong(picture.height, height).entries()) {
    mixedRow.fill(0);
    for (const [row, share] of rows) {
      const start = row * mixedRow.length;
      for (let at = 0; at < mixedRow.length; at++) {
        // Weighted by alpha, so that the colour hidden in a transparent pixel does not bleed.
        const opacity = (at & 3) === 3 ? 1 : (picture.data[start + (at | 3)] ?? 0) / 255;
        mixedRow[at] = (mixedRow[at] ?? 0) + share * opacity * (picture.data[start + at] ?? 0);
      }
    }
    for (const [x, shares] of columns.entries()) {
      const mixed = (channel: number): number =>
        shares.reduce((sum, [from, share]) => sum + share * (mixedRow[from * 4 + channel] ?? 0), 0);
      const alpha = mixed(3);
      for (let channel = 0; channel < 4; channel++) {
        data[(y * width + x) * 4 + channel] =
          channel === 3 ? alpha : (mixed(channel) * 255) / alpha;
      }
    }
  }
  return { format: 'rgba', width, height, data: new Uint8Array(data.buffer) };
}

/** For each of `count` results, the source pixels that it is made of. */
function sharesAlong(length: number, count: number): Shares[] {
  const step = length / count;
  const span = Math.max(1, step);
  return Array.from({ length: count }, (_, index) => {
    // A window one pixel wide, between two pixels, is the bilinear mix of them.
    const start = clamp((index + 0.5) * step - span / 2, 0, length - span);
    const shares: Shares = [];
    for (let at = Math.floor(start); at < Math.min(start + span, length); at++) {
      shares.push([at, (Math.min(at + 1, start + span) - Math.max(at, start)) / span]);
    }
    return shares;
  });
}
