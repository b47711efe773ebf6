import { z } from 'zod';
import { Deeds } from '../../../agent/deeds.ts';
import type { Dump } from '../../../agent/scene.ts';
import { asksForPassword, assertFocusedField } from '../../../agent/screen/focus.ts';
import { systemClock } from '../../../base/clock.ts';
import { controlsInFront } from '../../../engine/dump-rationing.ts';
import { actionResultSchema, OK } from '../../../model/run-result.ts';
import { MOST_TYPED, secretFlag } from '../../../model/screen-step.ts';
import { showInAudit } from '../../audit/audit.ts';
import { aDevice } from '../../devices/device-argument.ts';
import { actOnSeat, type Seat, withSeat } from '../seat.ts';
import { defineTool } from '../tool.ts';
import { operatorOf } from './operator-of.ts';

export const inputText = defineTool({
  summary: 'Type any Unicode text into the focused field. It fails where a native screen has none.',
  effect: 'input',
  input: aDevice.extend({ text: z.string().min(1).max(MOST_TYPED), secret: secretFlag }),
  secrets: ['text'],
  output: actionResultSchema,
  plan: ({ device_id, text }, call) =>
    withSeat(call, device_id, async (seat) => {
      await checkFocus(seat, call.signal);
      return [`Type ${Array.from(text).length} characters into the focused field.`];
    }),
  run: ({ device_id, text, secret }, call) =>
    actOnSeat(call, device_id, async (seat) => {
      const { device, frames } = seat.open;
      const { signal } = call;
      await (await operatorOf(seat)).crashes.start(signal);
      const dump = await checkFocus(seat, signal);
      const isSecret = secret === true || asksForPassword(dump?.tree);
      if (!isSecret) showInAudit(text);
      const before = dump?.frame ?? (await frames.current(signal));
      await device.input.type(text, signal);
      const what = { kind: 'text', text } as const;
      seat
        .part(Deeds)
        .add({ tool: 'input_text', what, isSecret, before, dump, at: systemClock.now() });
      return OK;
    }),
});

async function checkFocus(seat: Seat, signal: AbortSignal): Promise<Dump | undefined> {
  const { device, frames } = seat.open;
  // The tap that gives the focus may have been sent only a moment ago.
  await (await operatorOf(seat)).calmDown(signal);
  const tree = await controlsInFront(device, signal);
  await assertFocusedField(tree, device.keyboard, signal);
  return tree && { tree, frame: await frames.current(signal) };
}
