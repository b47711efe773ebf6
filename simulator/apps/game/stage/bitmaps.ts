import { type Canvas, createCanvas } from '@napi-rs/canvas';
import type { Size } from '../../app.ts';
import type { Backdrop, Sprite } from './layer.ts';
import type { Layout } from './layout.ts';

/** About 100 MB, which holds a few screens of a large phone. */
const MAX_PIXELS = 25_000_000;

// Shared by every run of the game, so a restart paints nothing again. Oldest use first.
const bitmaps = new Map<string, Canvas>();
let pixels = 0;

export function spriteBitmap(sprite: Sprite, scale: number): Canvas {
  const width = Math.ceil(sprite.width * scale);
  const height = Math.ceil(sprite.height * scale);
  return cached(`${sprite.key}@${scale}`, { width, height }, (bitmap) => {
    const canvas = bitmap.getContext('2d');
    canvas.translate(width / 2, height / 2);
    canvas.scale(scale, scale);
    sprite.paint(canvas);
  });
}

export function backdropBitmap(backdrop: Backdrop, { display, scale }: Layout): Canvas {
  return cached(`${backdrop.key}@${display.width}x${display.height}`, display, (bitmap) => {
    const canvas = bitmap.getContext('2d');
    canvas.scale(scale, scale);
    backdrop.paint(canvas, { width: display.width / scale, height: display.height / scale });
  });
}

function cached(key: string, size: Size, paint: (bitmap: Canvas) => void): Canvas {
  let bitmap = bitmaps.get(key);
  if (!bitmap) {
    makeRoom(size.width * size.height);
    bitmap = createCanvas(size.width, size.height);
    paint(bitmap);
    pixels += size.width * size.height;
  }
  bitmaps.delete(key);
  bitmaps.set(key, bitmap);
  return bitmap;
}

function makeRoom(wanted: number): void {
  for (const [key, bitmap] of bitmaps) {
    if (pixels + wanted <= MAX_PIXELS) return;
    bitmaps.delete(key);
    pixels -= bitmap.width * bitmap.height;
  }
}
