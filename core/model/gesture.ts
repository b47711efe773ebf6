import { clamp, distance, type Point } from './geometry.ts';
import type { GestureFrame } from './task/action.ts';
import type { Touch } from './touch.ts';

/** One thing that a person did, in the mirror or on the phone, which becomes one step. */
export type Gesture =
  | { kind: 'tap'; point: Point }
  | { kind: 'long-press'; point: Point; ms: number }
  | { kind: 'swipe'; from: Point; to: Point; ms: number }
  /** Several fingers, or one that an even, straight drag would not imitate. */
  | { kind: 'fingers'; frames: GestureFrame[] }
  | { kind: 'key'; keycode: number }
  | { kind: 'text'; text: string };

/** A thumb swipes in an arc. It may bow by this share of its length, and still count as straight. */
const BOW_SHARE = 0.25;
/** A list is flung by the finger's speed as it lifts, which a drag holds at its mean throughout. */
const RELEASE = { ms: 100, tolerance: 0.2 };
/** Panels report up to 480 times a second, and games look about 60 times. */
const FRAME_MS = 16;

/** A list or a map never comes to rest at quite the same place twice. */
export function scrolls({ kind }: Gesture): boolean {
  return kind === 'swipe' || kind === 'fingers';
}

/** All that a replay keeps of the gesture by which a screen was left. */
export interface Departure {
  tapped?: Point;
  scrolled?: boolean;
}

export function departureOf(gesture: Gesture): Departure {
  return 'point' in gesture ? { tapped: gesture.point } : { scrolled: scrolls(gesture) };
}

export function gestureOf(touch: Touch): Gesture {
  const { down_point: point, duration_ms: ms } = touch;
  if (touch.type === 'tap') return { kind: 'tap', point };
  if (touch.type === 'long_press') return { kind: 'long-press', point, ms };
  if (touch.type === 'swipe') {
    const to: Point = [touch.params.x2, touch.params.y2];
    const bow = distance(point, to) * BOW_SHARE;
    const isStraight = touch.params.path.every((each) => distanceToLine(each, point, to) <= bow);
    if (isStraight && liftsAtMeanSpeed(touch, to)) return { kind: 'swipe', from: point, to, ms };
  }
  return { kind: 'fingers', frames: thinned(touch.frames) };
}

function liftsAtMeanSpeed({ frames, down_point, duration_ms }: Touch, to: Point): boolean {
  let ms = 0;
  for (const { delay_ms, pointers } of frames.toReversed()) {
    const [finger] = pointers;
    if (finger && ms >= RELEASE.ms) {
      const speed = distance([finger.x, finger.y], to) / ms;
      const mean = distance(down_point, to) / duration_ms;
      return Math.abs(speed - mean) <= mean * RELEASE.tolerance;
    }
    ms += delay_ms;
  }
  return true;
}

function distanceToLine([x, y]: Point, [x1, y1]: Point, [x2, y2]: Point): number {
  const [dx, dy] = [x2 - x1, y2 - y1];
  const along = clamp(((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return distance([x, y], [x1 + along * dx, y1 + along * dy]);
}

/** Keeps the whole duration, and both sides of each moment at which a finger comes or goes. */
function thinned(frames: GestureFrame[]): GestureFrame[] {
  const fingersAt = (index: number): string => String(frames[index]?.pointers.map(({ id }) => id));
  const kept: GestureFrame[] = [];
  let delay_ms = 0;
  frames.forEach((frame, index) => {
    delay_ms += frame.delay_ms;
    const isEdge = [index - 1, index + 1].some((other) => fingersAt(other) !== fingersAt(index));
    if (!isEdge && delay_ms < FRAME_MS) return;
    kept.push({ delay_ms, pointers: frame.pointers });
    delay_ms = 0;
  });
  return kept;
}
