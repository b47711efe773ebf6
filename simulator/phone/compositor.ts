import { createCanvas, type Canvas } from '@napi-rs/canvas';
import type { Display } from './display.ts';
import { Signal } from './signal.ts';
import type { Picture } from './surface.ts';
import type { Window, Windows } from './windows.ts';

/** Runs the apps' frames, and draws the windows only when somebody captures them. */
export class Compositor {
  /** The next capture may differ from the last. */
  readonly changed = new Signal();
  readonly #display: Display;
  readonly #windows: Windows;
  readonly #frameMs: number;
  readonly #isSecure: (window: Window) => boolean;
  #canvas: Canvas | undefined;
  #picture: Picture | undefined;
  #stale = true;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    display: Display,
    windows: Windows,
    framesPerSecond: number,
    isSecure: (window: Window) => boolean,
  ) {
    this.#display = display;
    this.#windows = windows;
    this.#frameMs = 1000 / framesPerSecond;
    this.#isSecure = isSecure;
  }

  /** Runs a frame now, and keeps them running. */
  runFrame(): void {
    const now = performance.now();
    const live = this.#windows.visible.filter(
      ({ process }) => !process || (!process.frozen && process.workload.takeFrame(now)),
    );
    const updates = live.map((window) => window.surface.update(now));
    // A recording changes on its own schedule rather than at the frame after.
    const changes = live.map((window) => window.surface.recording?.nextChangeAt() ?? Infinity);
    const due = Math.min(now + this.#frameMs, ...changes);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.runFrame(), due - performance.now());
    if (updates.includes(true)) this.invalidate();
  }

  invalidate(): void {
    const wasStale = this.#stale;
    this.#stale = true;
    // Deferred, so that nobody draws an app in the middle of its own update or touch.
    if (!wasStale) queueMicrotask(() => this.changed.emit());
  }

  /** Returns the same object for as long as the pixels are the same. */
  capture(): Picture {
    if (this.#picture && !this.#stale) return this.#picture;
    this.#stale = false;
    const visible = this.#windows.visible;
    const shown = visible.some(this.#isSecure) ? [] : visible;
    const recording = shown.length === 1 ? shown[0]?.surface.recording : undefined;
    this.#picture = recording ? recording.show(performance.now()) : this.#draw(shown);
    return this.#picture;
  }

  #draw(windows: Window[]): Picture {
    const { width, height } = this.#display.size;
    if (this.#canvas?.width !== width || this.#canvas.height !== height) {
      this.#canvas = createCanvas(width, height);
    }
    const context = this.#canvas.getContext('2d');
    context.reset();
    if (windows.length === 0) context.fillRect(0, 0, width, height);
    for (const { surface } of windows) {
      context.save();
      surface.draw(context);
      context.restore();
    }
    const pixels = this.#canvas.data();
    const last = this.#picture;
    return last?.width === width && last.pixels.equals(pixels) ? last : { width, height, pixels };
  }
}
