import { BUGS, type Bug, type Language, type Size } from './apps/app.ts';
import { UsageError } from './errors.ts';
import { PHONE_PROFILE, QUICK_PROFILE, type Profile } from './profiles.ts';

export const FAULTS = [
  'no-scrcpy',
  'no-helper',
  'unauthorized',
  'disconnect',
  'adb-restart',
  'stream-stall',
  'stream-corrupt',
  'slow-link',
  'rotate',
  'logcat-flood',
  'locked',
  'asleep',
  'input-denied',
  'screencap-stall',
  'multi-display',
  'dump-fails',
  'secure-window',
  'slow-redraw',
  'empty-recording',
  'no-vitals',
  'storage-full',
] as const;
export type Fault = (typeof FAULTS)[number];

export const MIN_SIDE = 128;
export const MAX_SIDE = 4096;

export interface Options {
  replay?: string;
  bugs: Bug[];
  faults: Fault[];
  profile: Profile;
  size?: Size;
  language: Language;
  /** The most frames that its encoder makes in a second, whatever it is asked for. */
  maxFps?: number;
  seed: number;
  build: number;
  log?: string;
  /** Whether the log also tells what the shell runs. */
  logsShell: boolean;
  serial: string;
  video?: Size;
  start: 'game' | 'launcher';
  /** Which `su` it has: none, Magisk's, or that of Android's debug builds. */
  root: 'off' | 'on' | 'userdebug';
  keepsSaves: boolean;
}

const DEFAULTS: Options = {
  bugs: [],
  faults: [],
  profile: QUICK_PROFILE,
  language: 'en',
  seed: 1,
  build: 1,
  logsShell: false,
  serial: 'sim-0001',
  start: 'game',
  root: 'off',
  keepsSaves: false,
};

const PARSERS = new Map<string, (value: string) => Partial<Options>>([
  ['replay', (value) => ({ replay: value })],
  ['bugs', (value) => ({ bugs: value.split('+').map((name) => oneOf('bug', name, BUGS)) })],
  ['faults', (value) => ({ faults: value.split('+').map((name) => oneOf('fault', name, FAULTS)) })],
  ['profile', (value) => ({ profile: PROFILES[oneOf('profile', value, ['phone'])] })],
  ['size', (value) => ({ size: parseSize('size', value) })],
  ['lang', (value) => ({ language: oneOf('language', value, ['en', 'zh']) })],
  ['seed', (value) => ({ seed: parseWholeNumber('seed', value) })],
  ['max_fps', (value) => ({ maxFps: parseWholeNumber('max_fps', value) })],
  ['build', (value) => ({ build: parseWholeNumber('build', value) })],
  ['log', (value) => ({ log: value })],
  ['log_shell', (value) => ({ logsShell: isOn(value) })],
  ['serial', (value) => ({ serial: parseSerial(value) })],
  ['video', (value) => ({ video: parseVideoSize(value) })],
  ['start', (value) => ({ start: oneOf('start screen', value, ['game', 'launcher']) })],
  ['root', (value) => ({ root: oneOf('kind of root', value, ['on', 'off', 'userdebug']) })],
  ['saves', (value) => ({ keepsSaves: isOn(value) })],
]);

export const OPTION_NAMES = [...PARSERS.keys()];

const PROFILES = { phone: PHONE_PROFILE };

/** Parses `key=value,key=value`. */
export function parseOptions(text: string): Options {
  const options = { ...DEFAULTS };
  const maxFps = process.env['PLAYPROOF_SIM_MAX_FPS'];
  if (maxFps) options.maxFps = parseWholeNumber('max_fps', maxFps);
  const seen = new Set<string>();
  for (const pair of text.split(',').filter((part) => part.trim() !== '')) {
    const [name = '', ...rest] = pair.split('=');
    const key = name.trim();
    const value = rest.join('=');
    const parse = PARSERS.get(key);
    if (!parse) throw unknownName('option', key, [...PARSERS.keys()]);
    if (value === '') {
      throw new UsageError(`The simulator option "${key}" has no value; write ${key}=VALUE.`);
    }
    if (seen.has(key)) {
      throw new UsageError(
        `The simulator option "${key}" is given twice; give it once, and join bugs or faults with +.`,
      );
    }
    seen.add(key);
    Object.assign(options, parse(value));
  }
  return options;
}

function unknownName(what: string, name: string, valid: readonly string[]): UsageError {
  return new UsageError(`Unknown simulator ${what} "${name}"; use one of: ${valid.join(', ')}.`);
}

function oneOf<const Name extends string>(
  what: string,
  text: string,
  valid: readonly Name[],
): Name {
  const name = valid.find((candidate) => candidate === text.trim());
  if (name === undefined) throw unknownName(what, text, valid);
  return name;
}

function isOn(text: string): boolean {
  return oneOf('switch', text, ['on', 'off']) === 'on';
}

export function isSupportedSize({ width, height }: Size): boolean {
  return Math.min(width, height) >= MIN_SIDE && Math.max(width, height) <= MAX_SIDE;
}

function parseSize(key: string, text: string): Size {
  const match = /^(\d+)x(\d+)$/i.exec(text.trim());
  const size = { width: Number(match?.[1]), height: Number(match?.[2]) };
  if (isSupportedSize(size)) return size;
  throw new UsageError(
    `${key}=${text} is not a usable size; write it like ${key}=720x1280, ` +
      `with sides from ${MIN_SIDE} to ${MAX_SIDE}.`,
  );
}

function parseVideoSize(text: string): Size {
  const size = parseSize('video', text);
  if (size.width % 2 === 0 && size.height % 2 === 0) return size;
  throw new UsageError(`video=${text} cannot be encoded; make both sides even.`);
}

function parseWholeNumber(key: string, text: string): number {
  if (/^\d{1,9}$/.test(text.trim())) return Number(text);
  throw new UsageError(`${key}=${text} is not a ${key}; use a whole number of up to nine digits.`);
}

function parseSerial(text: string): string {
  if (text.length <= 200 && !/\p{Cc}/u.test(text)) return text;
  throw new UsageError('adb cannot list that serial; use up to 200 printable characters.');
}
