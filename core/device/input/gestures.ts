import type { Point } from '../../model/geometry.ts';
import type { GestureFrame, Pinch } from '../../model/task/action.ts';

const FRAME_MS = 16;

export function swipeFrames(from: Point, to: Point, durationMs: number): GestureFrame[] {
  const isPress = from[0] === to[0] && from[1] === to[1];
  const steps = isPress ? 1 : Math.max(2, Math.round(durationMs / FRAME_MS));
  return interpolate(steps, durationMs / steps, (progress) => [
    { id: 0, x: between(from[0], to[0], progress), y: between(from[1], to[1], progress) },
  ]);
}

/** Two fingers above and below the centre. A gap is half the distance between them. */
export function pinchFrames(pinch: Pinch): GestureFrame[] {
  const frames = interpolate(pinch.steps, pinch.frame_delay_ms, (progress) => {
    const gap = between(pinch.start_gap, pinch.end_gap, progress);
    return [
      { id: 0, x: pinch.cx, y: pinch.cy - gap },
      { id: 1, x: pinch.cx, y: pinch.cy + gap },
    ];
  });
  return [...frames, { delay_ms: pinch.frame_delay_ms, pointers: [] }];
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
