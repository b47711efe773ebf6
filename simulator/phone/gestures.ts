import type { Touch } from '../apps/app.ts';
import type { InputRecord } from '../events.ts';
import { distance, SWIPE_DISTANCE } from './surface.ts';

const LONG_PRESS_MS = 500;

export interface Gesture extends Pick<InputRecord, 'kind' | 'x2' | 'y2'> {
  x: number;
  y: number;
}

interface Stroke {
  start: Touch;
  startedAt: number;
  travelled: number;
  multiTouch: boolean;
}

/** Names what the fingers did between the first going down and the last coming up. */
export class GestureReader {
  readonly #fingers = new Set<number>();
  #stroke: Stroke | undefined;

  /** Returns the gesture that this touch completes, if any. */
  read(touch: Touch, now: number): Gesture | undefined {
    if (touch.phase === 'down') {
      this.#stroke ??= { start: touch, startedAt: now, travelled: 0, multiTouch: false };
      this.#fingers.add(touch.id);
      this.#stroke.multiTouch ||= this.#fingers.size > 1;
    }
    const stroke = this.#stroke;
    if (!stroke) return undefined;
    stroke.travelled = Math.max(stroke.travelled, distance(stroke.start, touch));
    if (touch.phase === 'up') this.#fingers.delete(touch.id);
    if (this.#fingers.size > 0) return undefined;

    this.#stroke = undefined;
    const start = { x: Math.round(stroke.start.x), y: Math.round(stroke.start.y) };
    if (stroke.multiTouch) return { kind: 'multi_touch', ...start };
    if (stroke.travelled >= SWIPE_DISTANCE) {
      return { kind: 'swipe', ...start, x2: Math.round(touch.x), y2: Math.round(touch.y) };
    }
    return { kind: now - stroke.startedAt >= LONG_PRESS_MS ? 'long_press' : 'tap', ...start };
  }
}
