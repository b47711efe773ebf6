import { PlayproofError } from '../../base/errors.ts';
import type { Point } from '../../model/geometry.ts';
import type { GestureFrame } from '../../model/task/action.ts';

export const KEY = { unknown: 0, back: 4, wakeUp: 224 } as const;

/** A way to touch and type on a device. Points are in display pixels. */
export interface InputChannel {
  /** One finger along a straight line. With both ends equal it is a press. */
  swipe(from: Point, to: Point, durationMs: number, signal: AbortSignal): Promise<void>;
  gesture(frames: GestureFrame[], signal: AbortSignal): Promise<void>;
  key(keycode: number, signal: AbortSignal): Promise<void>;
  /** Types all of the text, or fails before typing any. */
  type(text: string, signal: AbortSignal): Promise<void>;
}

/** Whether Android's virtual keyboard has a key for every character. */
export function isPlainAscii(text: string): boolean {
  return /^[ -~]*$/.test(text);
}

export function isInputDenial(output: string): boolean {
  return output.includes('INJECT_EVENTS');
}

export function inputDenied(serial: string): PlayproofError {
  return new PlayproofError(
    'input-denied',
    `${serial} refuses input from this computer (INJECT_EVENTS). In its developer options, ` +
      'turn on "USB debugging (Security settings)", then restart the phone.',
  );
}
