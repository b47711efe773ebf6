import { z } from 'zod';
import { distance, type Point } from './geometry.ts';
import type { GestureFrame } from './task/action.ts';

// Touches made on a phone's own glass, as a recording stores them.

export const LONG_PRESS_MS = 500;
const SWIPE_PIXELS = 24;

const pointSchema = z.tuple([z.int(), z.int()]);
const place = { x: z.int(), y: z.int() };
const duration_ms = z.int().min(0);

const common = {
  down_point: pointSchema,
  duration_ms,
  /** As a task's `gesture` takes them, in display pixels. The last has no fingers. */
  frames: z.array(
    z.object({ delay_ms: duration_ms, pointers: z.array(z.object({ id: z.int(), ...place })) }),
  ),
};

export const touchSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('tap'), params: z.object(place), ...common }),
  z.object({
    type: z.literal('long_press'),
    params: z.object({ ...place, duration_ms }),
    ...common,
  }),
  z.object({
    type: z.literal('swipe'),
    params: z.object({
      x1: z.int(),
      y1: z.int(),
      x2: z.int(),
      y2: z.int(),
      duration_ms,
      path: z.array(pointSchema),
    }),
    ...common,
  }),
  z.object({ type: z.literal('multi_touch'), params: z.object({}), ...common }),
]);
/** All that fingers did between the first coming down and the last lifting. */
export type Touch = z.infer<typeof touchSchema>;

export function nameTouch(frames: GestureFrame[]): Touch {
  const path = frames.flatMap(({ pointers }) => pointers.map(({ x, y }): Point => [x, y]));
  const [down_point = [0, 0]] = path;
  const duration_ms = frames.reduce((sum, { delay_ms }) => sum + delay_ms, 0);
  const touch = { down_point, duration_ms, frames };
  const [x, y] = down_point;

  if (frames.some(({ pointers }) => pointers.length > 1)) {
    return { type: 'multi_touch', params: {}, ...touch };
  }
  if (path.some((point) => distance(point, down_point) >= SWIPE_PIXELS)) {
    const [x2, y2] = path.at(-1) ?? down_point;
    return { type: 'swipe', params: { x1: x, y1: y, x2, y2, duration_ms, path }, ...touch };
  }
  if (duration_ms < LONG_PRESS_MS) return { type: 'tap', params: { x, y }, ...touch };
  return { type: 'long_press', params: { x, y, duration_ms }, ...touch };
}
