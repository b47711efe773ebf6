import type { Touch } from '../../app.ts';
import type { Point } from '../stage/layer.ts';

const MIN_ZOOM = 0.5;
const MAX_ZOOM = 2.5;

/** A view that one finger pans and two fingers zoom. View points count from the view's middle. */
export class Camera {
  zoom = 1;
  /** The zoom when no pinch was last under way. */
  settledZoom = 1;

  readonly #reach: Point;
  readonly #fingers = new Map<number, Point>();
  #centre: Point = { x: 0, y: 0 };

  /** `reach` is how far the middle of the view may go from the world's origin. */
  constructor(reach: Point) {
    this.#reach = reach;
  }

  toView({ x, y }: Point): Point {
    return { x: (x - this.#centre.x) * this.zoom, y: (y - this.#centre.y) * this.zoom };
  }

  /** Takes a touch in view points. Returns whether it is part of a pinch. */
  touch({ phase, id, x, y }: Touch): boolean {
    if (phase === 'down') this.#fingers.set(id, { x, y });
    else if (this.#fingers.has(id)) this.#move(id, { x, y });
    const pinching = this.#fingers.size > 1;
    if (phase === 'up') this.#fingers.delete(id);
    if (this.#fingers.size < 2) this.settledZoom = this.zoom;
    return pinching;
  }

  #move(finger: number, to: Point): void {
    const before = this.#grip();
    this.#fingers.set(finger, to);
    const after = this.#grip();

    // The spot that was between the fingers stays between them.
    const heldX = this.#centre.x + before.x / this.zoom;
    const heldY = this.#centre.y + before.y / this.zoom;
    if (before.span > 0 && after.span > 0) {
      this.zoom = clamp((this.zoom * after.span) / before.span, MIN_ZOOM, MAX_ZOOM);
    }
    this.#centre = {
      x: clamp(heldX - after.x / this.zoom, -this.#reach.x, this.#reach.x),
      y: clamp(heldY - after.y / this.zoom, -this.#reach.y, this.#reach.y),
    };
  }

  #grip(): Point & { span: number } {
    const [first = { x: 0, y: 0 }, second = first] = this.#fingers.values();
    return {
      x: (first.x + second.x) / 2,
      y: (first.y + second.y) / 2,
      span: Math.hypot(first.x - second.x, first.y - second.y),
    };
  }
}

function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}
