import { createRequire } from 'node:module';
import { createCanvas, GlobalFonts, ImageData, type SKRSContext2D } from '@napi-rs/canvas';
import type { RgbaPicture } from './picture.ts';

// Importing this loads Skia, so it is imported where it is first needed.

const FONT_FILE = '#fonts/nunito-latin-800-normal.woff2';

// A build server may have no font at all.
GlobalFonts.registerFromPath(createRequire(import.meta.url).resolve(FONT_FILE), 'Caption');

/** A value for a canvas's `font`. It has Latin letters and digits. */
export function captionFont(pixels: number): string {
  return `${pixels}px Caption, sans-serif`;
}

export function canvasOf({ width, height, data }: RgbaPicture): SKRSContext2D {
  const canvas = createCanvas(width, height).getContext('2d');
  canvas.putImageData(new ImageData(new Uint8ClampedArray(data), width), 0, 0);
  return canvas;
}

export function pictureOf(canvas: SKRSContext2D): RgbaPicture {
  const { width, height } = canvas.canvas;
  const data = new Uint8Array(canvas.getImageData(0, 0, width, height).data);
  return { format: 'rgba', width, height, data };
}
