import { systemClock } from '../../base/clock.ts';
import { hasCode } from '../../base/errors.ts';
import { Pulse } from '../../base/waiting.ts';
import type { Device } from '../../device/device.ts';
import { KEY } from '../../device/input/input-channel.ts';
import type { TouchPhase } from '../../device/scrcpy/control-messages.ts';
import type { ScrcpySession } from '../../device/scrcpy/session.ts';
import { type Check, type Outcome, timed } from './check.ts';

// The phone may be somebody's own, with any app in front, so nothing here may reach an app.
// Android checks the right to inject before it looks at an event, and then drops the moves and
// lifts of a finger that never came down. Key code 0 means nothing.

/** Unicode has set it aside for good, so no keyboard can type it. */
const NO_CHARACTER = '\uFDD0';
const SKIPPED = /Could not inject char u\+fdd0/i;
const MEND_STREAM = 'Mend the video stream, which also carries input.';

export const checkTouch: Check = async ({ device }, signal) => {
  const session = await device.stream.session(signal);
  if (!session) {
    const detail = 'The input command took key code 0, which needs the same right as a touch.';
    return throughShell(device, detail, signal);
  }
  const ms = await roundTrip(session, signal, () => touch(session, 'up', 0));
  return {
    status: 'works',
    ms,
    detail: 'Android accepts touches through scrcpy. Tried by lifting a finger that was not down.',
  };
};

export const checkMultiTouch: Check = async ({ device, earlier }, signal) => {
  // The helper is given no finger, so it would not meet the refusal.
  if (earlier.get('touch')?.status === 'broken') {
    return { status: 'not_tried', detail: 'One finger must work first.' };
  }
  const session = await device.stream.session(signal);
  const helper = await tryHelper(device, signal);
  if (!session) return helper;

  const ms = await roundTrip(session, signal, () => {
    for (const phase of ['move', 'up'] as const) {
      touch(session, phase, 0);
      touch(session, phase, 1);
    }
  });
  const spare = helper.status === 'broken' ? 'does not start' : 'starts too';
  const detail = `The same with two fingers. The helper, which is the fallback, ${spare}.`;
  return { status: 'works', ms, detail };
};

export const checkText: Check = async ({ device }, signal) => {
  const session = await device.stream.session(signal);
  if (!session) {
    const detail = 'The input command took key code 0. It types only ASCII.';
    return throughShell(device, detail, signal);
  }
  const ms = await roundTrip(session, signal, () => {
    session.send({ type: 'key', phase: 'down', keycode: KEY.unknown });
    session.send({ type: 'key', phase: 'up', keycode: KEY.unknown });
  });
  const detail =
    'Android accepts keys, and scrcpy answers to text. ' +
    'Pasting, for text beyond ASCII, was not tried: it overwrites the clipboard.';
  return { status: 'works', ms, detail };
};

async function throughShell(device: Device, detail: string, signal: AbortSignal): Promise<Outcome> {
  const { ms } = await timed(() => device.input.key(KEY.unknown, signal));
  return { status: 'limited', ms, detail, remedy: MEND_STREAM };
}

async function tryHelper(device: Device, signal: AbortSignal): Promise<Outcome> {
  const noFingers = [{ delay_ms: 0, pointers: [] }];
  try {
    const { ms } = await timed(() => device.input.helper.gesture(noFingers, signal));
    const detail = 'The helper started and answered. It was given no finger.';
    return { status: 'limited', ms, detail, remedy: MEND_STREAM };
  } catch (error) {
    if (!hasCode(error, 'device-failed')) throw error;
    return { status: 'broken', detail: error.message };
  }
}

function touch(session: ScrcpySession, phase: TouchPhase, finger: number): void {
  // With any other size, the server would drop the touch before Android saw it.
  const video = session.videoSize;
  if (!video) throw new Error('A live session has no video size');
  session.send({ type: 'touch', phase, finger, point: [finger, 0], video });
}

/**
 * scrcpy acknowledges no input, but it works in order, and logs a character that it cannot type.
 * Once that line has come, so has any refusal of what was sent before, which closes the device.
 */
async function roundTrip(
  session: ScrcpySession,
  signal: AbortSignal,
  send: () => void,
): Promise<number> {
  const news = new Pulse(systemClock);
  let isAnswered = false;
  const stopListening = session.log.add((line) => {
    isAnswered ||= SKIPPED.test(line);
    news.fire();
  });
  const exchange = (): Promise<boolean> => {
    send();
    session.send({ type: 'text', text: NO_CHARACTER });
    return news.until(() => isAnswered, Infinity, signal);
  };
  return (await timed(exchange).finally(stopListening)).ms;
}
