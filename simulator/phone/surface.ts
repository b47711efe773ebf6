import type { AppProcess, Size } from '../apps/app.ts';

/** What the display shows at one moment. It never changes, so its identity can key a cache. */
export interface Picture extends Size {
  /** RGBA, unpadded. */
  pixels: Buffer;
}

/** What a window holds: an app's process, or one of the system's screens. */
export interface Surface extends AppProcess {
  /** Present when the pictures were recorded beforehand, so that nothing need be drawn. */
  recording?: Recording;
}

export interface Recording {
  /** Every picture that may be shown, in order. */
  readonly pictures: readonly Picture[];
  /** The picture to show. The first call starts the recording's clock. */
  show(now: number): Picture;
  /** Infinity while a picture is being held. */
  nextChangeAt(): number;
  /** Whether a touch at this point is the one that the recording waits for. */
  expects(x: number, y: number): boolean;
}

/** A finger that travels this far swipes rather than taps. */
export const SWIPE_DISTANCE = 24;

export function distance(from: { x: number; y: number }, to: { x: number; y: number }): number {
  return Math.hypot(to.x - from.x, to.y - from.y);
}
