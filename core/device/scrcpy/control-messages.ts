import {
  type AndroidKeyCode,
  AndroidKeyEventAction,
  AndroidKeyEventMeta,
  AndroidMotionEventAction,
  ScrcpyControlMessageSerializer,
  ScrcpyOptions3_3_3,
} from '@yume-chan/scrcpy';
import type { Point, Size } from '../../model/geometry.ts';

export type TouchPhase = 'down' | 'move' | 'up';

/** Everything that Playproof can send on scrcpy's control socket. */
export type ControlMessage =
  /** `point` is in video pixels. The server drops the touch unless `video` is the current size. */
  | { type: 'touch'; phase: TouchPhase; finger: number; point: Point; video: Size }
  | { type: 'key'; phase: 'down' | 'up'; keycode: number }
  | { type: 'text'; text: string }
  | { type: 'paste'; text: string }
  | { type: 'reset-video' };

const TOUCH_ACTIONS = {
  down: AndroidMotionEventAction.Down,
  move: AndroidMotionEventAction.Move,
  up: AndroidMotionEventAction.Up,
};

const serializer = new ScrcpyControlMessageSerializer(
  new ScrcpyOptions3_3_3({ clipboardAutosync: false }),
);

export function encodeControlMessage(message: ControlMessage): Uint8Array {
  switch (message.type) {
    case 'touch':
      return serializer.injectTouch({
        action: TOUCH_ACTIONS[message.phase],
        pointerId: BigInt(message.finger),
        pointerX: message.point[0],
        pointerY: message.point[1],
        videoWidth: message.video.width,
        videoHeight: message.video.height,
        pressure: message.phase === 'up' ? 0 : 1,
        actionButton: 0,
        buttons: 0,
      });
    case 'key':
      return serializer.injectKeyCode({
        action: message.phase === 'down' ? AndroidKeyEventAction.Down : AndroidKeyEventAction.Up,
        keyCode: message.keycode as AndroidKeyCode,
        repeat: 0,
        metaState: AndroidKeyEventMeta.None,
      });
    case 'text':
      return serializer.injectText(message.text);
    case 'paste':
      return encodePaste(message.text);
    case 'reset-video':
      return serializer.resetVideo();
  }
}

const SET_CLIPBOARD = 9;

/** The library sets the clipboard only where it also mirrors it to the host, which is unwanted. */
function encodePaste(text: string): Uint8Array {
  const content = Buffer.from(text);
  // Type, a sequence number of 0 (no acknowledgement), the paste flag, and the length.
  const header = Buffer.alloc(14);
  header.writeUInt8(SET_CLIPBOARD, 0);
  header.writeUInt8(1, 9);
  header.writeUInt32BE(content.length, 10);
  return Buffer.concat([header, content]);
}
