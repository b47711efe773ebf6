import { systemClock } from '../../base/clock.ts';
import { sleepUntil } from '../../base/waiting.ts';
import type { Point } from '../../model/geometry.ts';
import type { GestureFrame } from '../../model/task/action.ts';

/** Where each finger that is down is, by its id. */
export type Fingers = Map<number, Point>;

/** Places the fingers of each frame at its time. However it ends, it lifts them all. */
export async function playFrames(
  frames: GestureFrame[],
  signal: AbortSignal,
  place: (fingers: Fingers, before: Fingers) => void,
): Promise<void> {
  let fingers: Fingers = new Map();
  let due = systemClock.now();
  try {
    for (const { delay_ms, pointers } of frames) {
      due += delay_ms;
      await sleepUntil(systemClock, due, signal);
      const next: Fingers = new Map(pointers.map(({ id, x, y }) => [id, [x, y]]));
      place(next, fingers);
      fingers = next;
    }
  } finally {
    if (fingers.size > 0) place(new Map(), fingers);
  }
}
