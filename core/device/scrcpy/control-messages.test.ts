import { expect, it } from 'vitest';
import { encodeControlMessage } from './control-messages.ts';

const touch = { type: 'touch', point: [100, 200], video: { width: 1080, height: 1920 } };
const WHERE = '00000064 000000c8 0438 0780';

it.each([
  [
    { ...touch, phase: 'down', finger: 0 },
    `02 00 0000000000000000 ${WHERE} ffff 00000000 00000000`,
  ],
  [
    { ...touch, phase: 'move', finger: 1 },
    `02 02 0000000000000001 ${WHERE} ffff 00000000 00000000`,
  ],
  [{ ...touch, phase: 'up', finger: 9 }, `02 01 0000000000000009 ${WHERE} 0000 00000000 00000000`],
  [{ type: 'key', phase: 'down', keycode: 4 }, '00 00 00000004 00000000 00000000'],
  [{ type: 'key', phase: 'up', keycode: 279 }, '00 01 00000117 00000000 00000000'],
  [{ type: 'text', text: 'hi' }, '01 00000002 6869'],
  [{ type: 'paste', text: '中' }, '09 0000000000000000 01 00000003 e4b8ad'],
  [{ type: 'reset-video' }, '11'],
])('encodes %j', (message, hex) => {
  expect(Buffer.from(encodeControlMessage(message)).toString('hex')).toBe(hex.replaceAll(' ', ''));
});
