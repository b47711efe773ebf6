import type { Canvas } from '@napi-rs/canvas';
import type { Canvas2D } from '../../app.ts';
import type { Layer } from './layer.ts';
import type { Layout } from './layout.ts';
import { flatten } from './paint.ts';

const FADE_MS = 200;

/** The last picture of a screen that has been left, fading out over the next one. */
export class Fade {
  readonly #layers: Layer[];
  readonly #start: number;
  #bitmap?: Canvas;

  constructor(layers: Layer[], start: number) {
    this.#layers = layers;
    this.#start = start;
  }

  opacity(now: number): number {
    return Math.max(0, 1 - (now - this.#start) / FADE_MS);
  }

  paint(canvas: Canvas2D, layout: Layout, now: number): void {
    const { width, height } = layout.display;
    if (this.#bitmap?.width !== width || this.#bitmap.height !== height) {
      this.#bitmap = flatten(this.#layers, layout);
    }
    canvas.save();
    canvas.globalAlpha = this.opacity(now);
    canvas.drawImage(this.#bitmap, 0, 0);
    canvas.restore();
  }
}
