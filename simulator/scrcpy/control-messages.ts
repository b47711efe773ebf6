import type { Readable } from 'node:stream';
import { readBytes } from '../adb/read-bytes.ts';
import type { Size } from '../apps/app.ts';

export type ControlMessage =
  | { type: 'key'; action: number; keycode: number }
  | { type: 'text'; text: string }
  | { type: 'touch'; action: number; pointer: number; x: number; y: number; videoSize: Size }
  | { type: 'back-or-screen-on'; action: number }
  | { type: 'get-clipboard' }
  | { type: 'set-clipboard'; sequence: bigint; paste: boolean; text: string }
  | { type: 'rotate' }
  | { type: 'reset-video' }
  | { type: 'without-effect' };

/** The bytes are no control message. This ends the server. */
export class ControlProtocolError extends Error {}

const MAX_TEXT_BYTES = 262_130;

/** Scrolling, the notification panels, display power and keyboard settings: type to length. */
const WITHOUT_EFFECT = new Map([
  [3, 20],
  [5, 0],
  [6, 0],
  [7, 0],
  [10, 1],
  [15, 0],
]);

/** Reads one message of scrcpy 3.3.3. All integers are big-endian. */
export async function readControlMessage(stream: Readable): Promise<ControlMessage> {
  const type = (await readBytes(stream, 1)).readUInt8();
  switch (type) {
    case 0: {
      const body = await readBytes(stream, 13);
      return { type: 'key', action: body.readUInt8(), keycode: body.readInt32BE(1) };
    }
    case 1:
      return { type: 'text', text: await readText(stream) };
    case 2:
      return parseTouch(await readBytes(stream, 31));
    case 4:
      return { type: 'back-or-screen-on', action: (await readBytes(stream, 1)).readUInt8() };
    case 8:
      await readBytes(stream, 1);
      return { type: 'get-clipboard' };
    case 9: {
      const body = await readBytes(stream, 9);
      const text = await readText(stream);
      return {
        type: 'set-clipboard',
        sequence: body.readBigUInt64BE(),
        paste: body[8] !== 0,
        text,
      };
    }
    case 11:
      return { type: 'rotate' };
    case 17:
      return { type: 'reset-video' };
    default: {
      const length = WITHOUT_EFFECT.get(type);
      if (length === undefined) throw new ControlProtocolError(`Unknown event type: ${type}`);
      await readBytes(stream, length);
      return { type: 'without-effect' };
    }
  }
}

function parseTouch(body: Buffer): ControlMessage {
  return {
    type: 'touch',
    action: body.readUInt8(),
    pointer: Number(body.readBigInt64BE(1)),
    x: body.readInt32BE(9),
    y: body.readInt32BE(13),
    videoSize: { width: body.readUInt16BE(17), height: body.readUInt16BE(19) },
  };
}

async function readText(stream: Readable): Promise<string> {
  const length = (await readBytes(stream, 4)).readUInt32BE();
  if (length > MAX_TEXT_BYTES) throw new ControlProtocolError(`Text too long: ${length} bytes`);
  return (await readBytes(stream, length)).toString();
}
