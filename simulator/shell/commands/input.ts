import { INJECTION_DENIED } from '../../phone/input.ts';
import { isOnKeyboard, parseKeycode } from '../../phone/keycodes.ts';
import {
  illegalArgument,
  serviceException,
  spend,
  withVerbs,
  type Command,
  type Context,
} from '../command.ts';

const SOURCES = ['touchscreen', 'keyboard'];
const FINGER = 0;
const DEFAULT_SWIPE_MS = 300;
const MOVE_INTERVAL_MS = 10;

function numberAt(verb: string, args: string[], index: number): number {
  const text = args[index];
  if (text === undefined)
    throw illegalArgument(verb, `Argument expected after "${args.at(-1) ?? verb}"`);
  if (/^-?\d{1,9}(\.\d*)?$/.test(text)) return Number(text);
  throw serviceException(verb, `java.lang.NumberFormatException: For input string: "${text}"`);
}

function pointAt(verb: string, args: string[], index: number): { x: number; y: number } {
  return { x: numberAt(verb, args, index), y: numberAt(verb, args, index + 1) };
}

const tap: Command = (args, { phone }) => {
  const point = pointAt('tap', args, 0);
  // Both events carry the same time, as on a phone.
  const stamp = performance.now();
  phone.input.touch({ phase: 'down', id: FINGER, ...point }, stamp);
  phone.input.touch({ phase: 'up', id: FINGER, ...point }, stamp);
};

const swipe: Command = async (args, { phone, signal }) => {
  const from = pointAt('swipe', args, 0);
  const to = pointAt('swipe', args, 2);
  const durationMs = args.length > 4 ? numberAt('swipe', args, 4) : DEFAULT_SWIPE_MS;
  const start = performance.now();
  phone.input.touch({ phase: 'down', id: FINGER, ...from }, start);
  try {
    for (let elapsed = 0; elapsed < durationMs; elapsed = performance.now() - start) {
      const x = from.x + ((to.x - from.x) * elapsed) / durationMs;
      const y = from.y + ((to.y - from.y) * elapsed) / durationMs;
      phone.input.touch({ phase: 'move', id: FINGER, x, y });
      await spend(Math.min(MOVE_INTERVAL_MS, durationMs - elapsed), signal);
    }
    phone.input.touch({ phase: 'up', id: FINGER, ...to }, Math.ceil(start + durationMs));
  } finally {
    phone.input.release(FINGER);
  }
};

const motionevent: Command = (args, { phone }) => {
  const phase = (['down', 'move', 'up'] as const).find((name) => name === args[0]?.toLowerCase());
  if (!phase) throw illegalArgument('motionevent', `Unknown action: ${args[0]}`);
  phone.input.touch({ phase, id: FINGER, ...pointAt('motionevent', args, 1) });
};

const keyevent: Command = (args, { phone }) => {
  const keys = args[0] === '--longpress' ? args.slice(1) : args;
  if (keys.length === 0) throw illegalArgument('keyevent', 'Argument expected after "keyevent"');
  for (const key of keys) phone.input.key(parseKeycode(key));
};

/** Reads one argument and ignores the rest, so a space that escapes its quotes loses text. */
const text: Command = ([typed], { phone }) => {
  if (typed === undefined) throw illegalArgument('text', 'Argument expected after "text"');
  if (!Array.from(typed).every(isOnKeyboard)) {
    throw serviceException(
      'text',
      'java.lang.NullPointerException: Attempt to get length of null array',
    );
  }
  phone.input.type(typed.replaceAll('%s', ' '));
};

const runVerb = withVerbs({ tap, swipe, motionevent, keyevent, text });

export async function input(args: string[], context: Context): Promise<number | void> {
  const { phone, signal } = context;
  const afterSource = SOURCES.includes(args[0] ?? '') ? args.slice(1) : args;
  const command = afterSource[0] === '-d' ? afterSource.slice(2) : afterSource;
  await spend(phone.profile.inputCommandMs, signal);
  if (phone.faults.has('input-denied')) throw serviceException(command[0] ?? '', INJECTION_DENIED);
  return runVerb(command, context);
}
