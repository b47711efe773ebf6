import { type Clock, systemClock } from '../../base/clock.ts';
import { sleepUntil } from '../../base/waiting.ts';
import { type Point, samePoint } from '../../model/geometry.ts';
import type { GestureFrame } from '../../model/task/action.ts';

/** Where each finger that is down is, by its id. */
export type Fingers = Map<number, Point>;

/** Places the fingers of each frame at its time. However it ends, it lifts them all. */
export async function playFrames(
  frames: GestureFrame[],
  signal: AbortSignal,
  place: (fingers: Fingers, before: Fingers) => void,
  clock: Clock = systemClock,
): Promise<void> {
  let fingers: Fingers = new Map();
  let due = clock.now();
  let wasGliding = false;
  try {
    for (const { delay_ms, pointers } of frames) {
      const next: Fingers = new Map(pointers.map(({ id, x, y }) => [id, [x, y]]));
      const isGliding = glides(fingers, next);
      // Only a glide makes up for lost time, to keep its speed. A game misses a press cut short.
      if (!wasGliding || !isGliding) due = clock.now();
      due += delay_ms;
      await sleepUntil(clock, due, signal);
      place(next, fingers);
      fingers = next;
      wasGliding = isGliding;
    }
  } finally {
    if (fingers.size > 0) place(new Map(), fingers);
  }
}

/** Whether the same fingers stay down, and one of them moves. */
function glides(before: Fingers, after: Fingers): boolean {
  if (before.size !== after.size) return false;
  let hasMoved = false;
  for (const [id, point] of after) {
    const from = before.get(id);
    if (!from) return false;
    if (!samePoint(from, point)) hasMoved = true;
  }
  return hasMoved;
}
