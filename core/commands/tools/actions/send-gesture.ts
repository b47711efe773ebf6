import { z } from 'zod';
import { Deeds } from '../../../agent/deeds.ts';
import type { Dump } from '../../../agent/scene.ts';
import { mayQuit } from '../../../agent/screen/quitting.ts';
import { systemClock } from '../../../base/clock.ts';
import { TAP_MS } from '../../../device/input/input.ts';
import { crashSchema } from '../../../model/described-screen.ts';
import type { Gesture } from '../../../model/gesture.ts';
import { actionResultSchema, OK } from '../../../model/run-result.ts';
import type { Call } from '../../command.ts';
import { onScreen, untilDelivered } from '../../devices/input-commands.ts';
import { MarkedScreen } from '../perception/marked-screen.ts';
import { operatorOf } from '../screen/operator-of.ts';
import type { Seat } from '../seat.ts';

export const sentSchema = actionResultSchema.extend({ crashes: z.array(crashSchema).optional() });

type Simple = Extract<Gesture, { kind: 'tap' | 'swipe' | 'key' }>;

/** Sends input for an agent and remembers it. The caller has the seat's turn. */
export async function sendGesture(
  tool: string,
  what: Simple,
  seat: Seat,
  call: Call,
): Promise<z.infer<typeof sentSchema>> {
  const { device, frames } = seat.open;
  const { signal } = call;
  const { crashes } = await operatorOf(seat);
  await crashes.start(signal);
  const before = await frames.current(signal);
  const at = systemClock.now();

  if (what.kind === 'key') {
    await device.input.key(what.keycode, signal);
  } else if (what.kind === 'tap') {
    await device.input.press(await onScreen(device, what.point, call), TAP_MS, signal);
  } else {
    await device.input.swipe(await onScreen(device, what.from, call), what.to, what.ms, signal);
  }
  await untilDelivered(device, signal);
  seat.part(Deeds).add({ tool, what, mayQuit: mayQuit(what), before, dump: markedDump(seat), at });

  const heard = await crashes.take(signal);
  return heard.length > 0 ? { ...OK, crashes: heard.map(({ crash }) => crash) } : OK;
}

function markedDump(seat: Seat): Dump | undefined {
  const { last } = seat.part(MarkedScreen);
  return last?.deeds === seat.part(Deeds).count ? last.dump : undefined;
}
