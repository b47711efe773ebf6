import { z } from 'zod';
import { Deeds } from '../../../agent/deeds.ts';
import type { Mark } from '../../../agent/marks.ts';
import { stillLooksAs } from '../../../agent/screen/staleness.ts';
import { PlayproofError } from '../../../base/errors.ts';
import { formatBox } from '../../../model/geometry.ts';
import { pointSchema } from '../../../model/sighting.ts';
import { aDevice } from '../../devices/device-argument.ts';
import { MarkedScreen } from '../perception/marked-screen.ts';
import { actOnSeat, type Seat, withSeat } from '../seat.ts';
import { defineTool } from '../tool.ts';
import { sendGesture, sentSchema } from './send-gesture.ts';

export const clickIndex = defineTool({
  summary: 'Tap an element of the last screenshot_marked. It fails if the screen has moved on.',
  effect: 'input',
  input: aDevice.extend({ index: z.int() }),
  output: sentSchema.extend({
    tapped: z.object({ index: z.int(), text: z.string(), center: pointSchema }),
  }),
  plan: ({ device_id, index }, call) =>
    withSeat(call, device_id, async (seat) => {
      const { center } = await freshMark(seat, index, call.signal);
      return [`Tap ${formatBox(center)}.`];
    }),
  run: ({ device_id, index }, call) =>
    actOnSeat(call, device_id, async (seat) => {
      const { text, desc, center } = await freshMark(seat, index, call.signal);
      const sent = await sendGesture('click_index', { kind: 'tap', point: center }, seat, call);
      return { ...sent, tapped: { index, text: text || desc, center } };
    }),
});

async function freshMark(seat: Seat, index: number, signal: AbortSignal): Promise<Mark> {
  const { last } = seat.part(MarkedScreen);
  if (!last) throw notTapped('There is no marked screenshot of this device.');
  const mark = last.marks[index - 1];
  if (!mark) throw notTapped(`There is no element ${index} among the ${last.marks.length} marked.`);
  if (last.deeds !== seat.part(Deeds).count) {
    throw notTapped('The screen has been acted on since it was marked.');
  }
  if (!stillLooksAs(last.frame, await seat.open.frames.current(signal), mark.bounds)) {
    throw notTapped(`Element ${index} no longer looks as it did when it was marked.`);
  }
  return mark;
}

function notTapped(reason: string): PlayproofError {
  const message = `${reason} Nothing was tapped. Call screenshot_marked, and use its numbers.`;
  return new PlayproofError('action-failed', message);
}
