import { z } from 'zod';
import { systemClock } from '../../base/clock.ts';
import { PlayproofError } from '../../base/errors.ts';
import { sleep } from '../../base/waiting.ts';
import type { Device } from '../../device/device.ts';
import { LONG_PRESS_MS, TAP_MS } from '../../device/input/input.ts';
import { nonEmpty, pixel } from '../../model/fields.ts';
import {
  boxOf,
  contains,
  formatBox,
  formatSize,
  type Point,
  type Size,
} from '../../model/geometry.ts';
import { type ActionResult, actionResultSchema, OK } from '../../model/run-result.ts';
import { type Call, defineCommand } from '../command.ts';
import { permit } from '../policy.ts';
import { deviceId, withDevice } from './device-argument.ts';

const duration = z.int().min(1).max(60_000);

/** scrcpy acknowledges nothing: input needs time to arrive, and a refusal time to come back. */
const DELIVERY_MS = 250;

function sendInput(
  call: Call,
  device: string | undefined,
  send: (device: Device) => Promise<void>,
): Promise<ActionResult> {
  return withDevice(
    call,
    { device, holder: 'an input command', needsStream: true },
    async (open) => {
      await send(open.device);
      await untilDelivered(open.device, call.signal);
      return OK;
    },
  );
}

export async function untilDelivered(device: Device, signal: AbortSignal): Promise<void> {
  await sleep(systemClock, DELIVERY_MS, signal);
  device.link.ended.throwIfAborted();
}

export async function onScreen(device: Device, point: Point, { signal }: Call): Promise<Point> {
  return within(await device.displaySize(signal), point);
}

/** The point, unless it is off the screen. */
export function within(screen: Size, point: Point): Point {
  if (contains(boxOf(screen), point)) return point;
  const message = `${formatBox(point)} is outside the ${formatSize(screen)} screen.`;
  throw new PlayproofError('bad-argument', message);
}

export const tap = defineCommand({
  summary: 'Tap a point, in device pixels.',
  effect: 'input',
  input: z.strictObject({ device_id: deviceId, x: pixel, y: pixel }),
  output: actionResultSchema,
  plan: async ({ x, y }) => [`Tap ${formatBox([x, y])}.`],
  run: ({ device_id, x, y }, call) =>
    sendInput(call, device_id, async (device) =>
      device.input.press(await onScreen(device, [x, y], call), TAP_MS, call.signal),
    ),
});

export const longPress = defineCommand({
  summary: 'Hold a finger on a point.',
  effect: 'input',
  input: z.strictObject({
    device_id: deviceId,
    x: pixel,
    y: pixel,
    duration_ms: duration.default(LONG_PRESS_MS),
  }),
  output: actionResultSchema,
  plan: async ({ x, y, duration_ms }) => [`Hold ${formatBox([x, y])} for ${duration_ms} ms.`],
  run: ({ device_id, x, y, duration_ms }, call) =>
    sendInput(call, device_id, async (device) =>
      device.input.press(await onScreen(device, [x, y], call), duration_ms, call.signal),
    ),
});

const swipeInput = z.strictObject({
  device_id: deviceId,
  x1: pixel,
  y1: pixel,
  x2: pixel,
  y2: pixel,
  duration_ms: duration.default(500),
});

export function describeSwipe({ x1, y1, x2, y2, duration_ms }: z.infer<typeof swipeInput>): string {
  return `Drag from ${formatBox([x1, y1])} to ${formatBox([x2, y2])} in ${duration_ms} ms.`;
}

export const swipe = defineCommand({
  summary: 'Drag a finger from one point to another.',
  effect: 'input',
  input: swipeInput,
  output: actionResultSchema,
  plan: async (input) => [describeSwipe(input)],
  run: ({ device_id, x1, y1, x2, y2, duration_ms }, call) =>
    sendInput(call, device_id, async (device) =>
      device.input.swipe(
        await onScreen(device, [x1, y1], call),
        [x2, y2],
        duration_ms,
        call.signal,
      ),
    ),
});

export const pressKey = defineCommand({
  summary: 'Press a key by its Android code: 3 Home, 4 Back, 66 Enter.',
  effect: 'input',
  input: z.strictObject({ device_id: deviceId, keycode: z.int().min(0).max(10_000) }),
  output: actionResultSchema,
  async plan({ keycode }, call) {
    await permit(call, { key: keycode });
    return [`Press key ${keycode}.`];
  },
  run: ({ device_id, keycode }, call) =>
    sendInput(call, device_id, ({ input }) => input.key(keycode, call.signal)),
});

export const typeText = defineCommand({
  summary: 'Type any Unicode text into the focused field.',
  effect: 'input',
  input: z.strictObject({ device_id: deviceId, text: nonEmpty }),
  output: actionResultSchema,
  // It does not look whether the field is a password's.
  secrets: ['text'],
  run: ({ device_id, text }, call) =>
    sendInput(call, device_id, ({ input }) => input.type(text, call.signal)),
});
