import {
  type Point,
  samePoint,
  type Scale,
  scalePoint,
  uniformFactor,
} from '../../model/geometry.ts';
import type { Gesture, GestureFrame, Motion } from '../../model/task/action.ts';

const FRAME_MS = 16;
const SIDE_BY_SIDE = -90;

export function swipeFrames(from: Point, to: Point, durationMs: number): GestureFrame[] {
  const isPress = samePoint(from, to);
  const steps = isPress ? 1 : Math.max(2, Math.round(durationMs / FRAME_MS));
  return interpolate(steps, durationMs / steps, (progress) => [
    { id: 0, x: between(from[0], to[0], progress), y: between(from[1], to[1], progress) },
  ]);
}

/** A task's gesture, in device pixels. */
export function gestureFrames(gesture: Gesture, scale: Scale): GestureFrame[] {
  const { frames = [], pinch, rotate, two_finger_drag: drag } = gesture;
  if (frames.length > 0) {
    return frames.map(({ delay_ms, pointers }) => ({
      delay_ms,
      pointers: pointers.map(({ id, x, y }) => pointerAt(id, scalePoint([x, y], scale))),
    }));
  }
  if (pinch) {
    return twoFingers(pinch, scale, (progress) => ({
      centre: [pinch.cx, pinch.cy],
      gap: pinch.start_gap + (pinch.end_gap - pinch.start_gap) * progress,
      degrees: 0,
    }));
  }
  if (rotate) {
    return twoFingers(rotate, scale, (progress) => ({
      centre: [rotate.cx, rotate.cy],
      gap: rotate.gap,
      degrees: rotate.degrees * progress,
    }));
  }
  if (!drag) return [];
  return twoFingers(drag, scale, (progress) => ({
    centre: [between(drag.x1, drag.x2, progress), between(drag.y1, drag.y2, progress)],
    gap: drag.gap,
    degrees: SIDE_BY_SIDE,
  }));
}

/** Two fingers on either side of a centre. At 0° the first is above it, and they turn clockwise. */
interface Grip {
  centre: Point;
  gap: number;
  degrees: number;
}

function twoFingers(
  { steps, frame_delay_ms }: Motion,
  scale: Scale,
  gripAt: (progress: number) => Grip,
): GestureFrame[] {
  const frames = interpolate(steps, frame_delay_ms, (progress) => {
    const { centre, gap, degrees } = gripAt(progress);
    const [x, y] = scalePoint(centre, scale);
    const [radius, angle] = [gap * uniformFactor(scale), (degrees * Math.PI) / 180];
    const [dx, dy] = [Math.round(radius * Math.sin(angle)), Math.round(radius * Math.cos(angle))];
    return [pointerAt(0, [x + dx, y - dy]), pointerAt(1, [x - dx, y + dy])];
  });
  return [...frames, { delay_ms: frame_delay_ms, pointers: [] }];
}

function pointerAt(id: number, [x, y]: Point): GestureFrame['pointers'][number] {
  return { id, x, y };
}

function interpolate(
  steps: number,
  delayMs: number,
  pointersAt: (progress: number) => GestureFrame['pointers'],
): GestureFrame[] {
  return Array.from({ length: steps + 1 }, (_, step) => ({
    delay_ms: step === 0 ? 0 : delayMs,
    pointers: pointersAt(step / steps),
  }));
}

function between(start: number, end: number, progress: number): number {
  return Math.round(start + (end - start) * progress);
}
