import { formatBox } from '../../../model/geometry.ts';
import { describeSwipe, onScreen, pressKey, swipe, tap } from '../../devices/input-commands.ts';
import { inputText } from '../screen/input-text.ts';
import { actOnSeat, withSeat } from '../seat.ts';
import { defineTool } from '../tool.ts';
import { clickIndex } from './click-index.ts';
import { sendGesture, sentSchema } from './send-gesture.ts';

export const ACTION_TOOLS = {
  click: defineTool({
    ...tap,
    output: sentSchema,
    plan: ({ device_id, x, y }, call) =>
      withSeat(call, device_id, async ({ open }) => [
        `Tap ${formatBox(await onScreen(open.device, [x, y], call))}.`,
      ]),
    run: ({ device_id, x, y }, call) =>
      actOnSeat(call, device_id, (seat) =>
        sendGesture('click', { kind: 'tap', point: [x, y] }, seat, call),
      ),
  }),
  click_index: clickIndex,
  swipe: defineTool({
    ...swipe,
    output: sentSchema,
    plan: (input, call) =>
      withSeat(call, input.device_id, async ({ open }) => {
        await onScreen(open.device, [input.x1, input.y1], call);
        return [describeSwipe(input)];
      }),
    run: ({ device_id, x1, y1, x2, y2, duration_ms: ms }, call) =>
      actOnSeat(call, device_id, (seat) =>
        sendGesture('swipe', { kind: 'swipe', from: [x1, y1], to: [x2, y2], ms }, seat, call),
      ),
  }),
  input_text: inputText,
  press_key: defineTool({
    ...pressKey,
    output: sentSchema,
    run: ({ device_id, keycode }, call) =>
      actOnSeat(call, device_id, (seat) =>
        sendGesture('press_key', { kind: 'key', keycode }, seat, call),
      ),
  }),
};
