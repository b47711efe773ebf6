import { z } from 'zod';
import { probeTouchscreens } from '../../agent/recording/calibration.ts';
import { type SeenTouch, TouchWatch } from '../../agent/recording/touch-watch.ts';
import { systemClock } from '../../base/clock.ts';
import { abortable, untilAborted } from '../../base/waiting.ts';
import { nonEmpty } from '../../model/fields.ts';
import { type Gesture, gestureOf } from '../../model/gesture.ts';
import { encodePng } from '../../vision/image-file.ts';
import { defineWatch } from '../command.ts';
import { withDevice } from '../devices/device-argument.ts';

export interface PhoneTouch {
  kind: 'touch';
  gesture: Gesture;
  /** PNGs of the screen before it, and a moment sooner where that was moving. */
  before: Uint8Array<ArrayBuffer>;
  earlier?: Uint8Array<ArrayBuffer>;
  /** How long ago its first finger came down, and its last lifted. */
  down_ago_ms: number;
  up_ago_ms: number;
}

type TouchUpdate = { kind: 'ready' } | PhoneTouch;

export const watchTouches = defineWatch({
  summary: 'Follow the touches made on a phone itself, each with the screen before it.',
  input: z.strictObject({ device_id: nonEmpty }),
  watch: ({ device_id }, call, send: (update: TouchUpdate) => void) =>
    withDevice(call, { device: device_id, needsStream: true }, async (open) => {
      const calibration = await probeTouchscreens(open.device, call.signal);
      const watch = new TouchWatch(open, calibration, async (seen) => send(await describe(seen)));
      await watch.start(call.signal);
      send({ kind: 'ready' });
      await abortable(untilAborted(watch.ended), call.signal).finally(() => watch.stop());
    }),
});

async function describe({ touch, at, before, earlier }: SeenTouch): Promise<PhoneTouch> {
  const pictures = {
    before: new Uint8Array(await encodePng(before)),
    ...(earlier && { earlier: new Uint8Array(await encodePng(earlier)) }),
  };
  const down_ago_ms = Math.round(systemClock.now() - at);
  const up_ago_ms = Math.max(0, down_ago_ms - touch.duration_ms);
  return { kind: 'touch', gesture: gestureOf(touch), ...pictures, down_ago_ms, up_ago_ms };
}
