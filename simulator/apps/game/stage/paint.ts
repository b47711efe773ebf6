import { type Canvas, createCanvas } from '@napi-rs/canvas';
import type { Canvas2D } from '../../app.ts';
import { backdropBitmap, spriteBitmap } from './bitmaps.ts';
import type { Element, Layer } from './layer.ts';
import type { Layout } from './layout.ts';

export function paintLayers(canvas: Canvas2D, layers: Layer[], layout: Layout): void {
  canvas.save();
  // Only a stretched sprite is resampled, and smoothing it would cost more than a whole frame.
  canvas.imageSmoothingEnabled = false;
  for (const { backdrop, elements } of layers) {
    canvas.globalAlpha = 1;
    canvas.drawImage(backdropBitmap(backdrop, layout), 0, 0);
    for (const element of elements) paintElement(canvas, element, layout);
  }
  canvas.restore();
}

export function flatten(layers: Layer[], layout: Layout): Canvas {
  const bitmap = createCanvas(layout.display.width, layout.display.height);
  paintLayers(bitmap.getContext('2d'), layers, layout);
  return bitmap;
}

/** Equal for two sets of layers that paint the same pixels. */
export function fingerprint(layers: Layer[], layout: Layout): string {
  const facts: unknown[] = [layout.display];
  for (const { backdrop, elements } of layers) {
    facts.push(backdrop.key);
    for (const element of elements) {
      if (!layout.visibleBox(element)) continue;
      facts.push(element.sprite.key, layout.box(element), element.opacity, element.zoom);
    }
  }
  return JSON.stringify(facts);
}

function paintElement(canvas: Canvas2D, element: Element, layout: Layout): void {
  const visible = layout.visibleBox(element);
  if (!visible) return;
  const box = layout.box(element);
  const bitmap = spriteBitmap(element.sprite, layout.scale * (element.zoom ?? 1));
  const across = bitmap.width / box.width;
  const down = bitmap.height / box.height;
  canvas.globalAlpha = element.opacity ?? 1;
  canvas.drawImage(
    bitmap,
    (visible.x - box.x) * across,
    (visible.y - box.y) * down,
    visible.width * across,
    visible.height * down,
    visible.x,
    visible.y,
    visible.width,
    visible.height,
  );
}
