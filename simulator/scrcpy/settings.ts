import type { Size } from '../apps/app.ts';

const SERVER_VERSION = '3.3.3';

export const LOG_LEVELS = ['VERBOSE', 'DEBUG', 'INFO', 'WARN', 'ERROR'] as const;
export type ServerLog = (level: (typeof LOG_LEVELS)[number], message: string) => void;

/** The server refuses its arguments. */
export class SettingsError extends Error {}

const SWITCHES = {
  video: true,
  audio: true,
  control: true,
  cleanup: true,
  power_on: true,
  tunnel_forward: false,
  send_dummy_byte: true,
  send_device_meta: true,
  send_codec_meta: true,
  send_frame_meta: true,
};

/** Keys that the real server knows, and that change nothing here. */
const WITHOUT_EFFECT = [
  'clipboard_autosync',
  'display_id',
  'downsize_on_error',
  'power_off_on_close',
  'show_touches',
  'stay_awake',
  'video_bit_rate',
  'video_encoder',
];

export type Settings = typeof SWITCHES & {
  socketName: string;
  logLevel: number;
  maxSize: number;
  maxFps: number;
  keyFrameIntervalMs: number;
  unknownKeys: string[];
};

export function parseSettings([version, ...pairs]: string[]): Settings {
  if (version !== SERVER_VERSION) {
    throw new SettingsError(
      `The server version (${SERVER_VERSION}) does not match the client (${version})`,
    );
  }
  const settings: Settings = {
    ...SWITCHES,
    socketName: 'scrcpy',
    logLevel: LOG_LEVELS.indexOf('DEBUG'),
    maxSize: 0,
    maxFps: 0,
    keyFrameIntervalMs: 10_000,
    unknownKeys: [],
  };
  for (const pair of pairs) {
    const [key = '', value] = pair.split(/=(.*)/s);
    if (value === undefined) throw new SettingsError(`Invalid key=value pair: "${pair}"`);
    apply(settings, key, value);
  }
  return settings;
}

function apply(settings: Settings, key: string, value: string): void {
  switch (key) {
    case 'scid':
      if (!/^[0-7]?[\da-f]{1,7}$/i.test(value)) throw invalid(value);
      settings.socketName = `scrcpy_${value.toLowerCase().padStart(8, '0')}`;
      return;
    case 'log_level':
      settings.logLevel = LOG_LEVELS.findIndex((level) => level === value.toUpperCase());
      if (settings.logLevel < 0) throw invalid(value);
      return;
    case 'max_size':
      settings.maxSize = parseNumber(value) & ~7;
      return;
    case 'max_fps':
      settings.maxFps = parseNumber(value);
      return;
    case 'video_codec':
      if (value !== 'h264') throw new SettingsError(`Video codec ${value} not supported`);
      return;
    case 'video_codec_options': {
      const seconds = /(?:^|,)i-frame-interval(?::\w+)?=([^,]*)/.exec(value)?.[1];
      if (seconds !== undefined) settings.keyFrameIntervalMs = parseNumber(seconds) * 1000;
      return;
    }
    default:
      if (isSwitch(key)) settings[key] = value.toLowerCase() === 'true';
      else if (!WITHOUT_EFFECT.includes(key)) settings.unknownKeys.push(key);
  }
}

function isSwitch(key: string): key is keyof typeof SWITCHES {
  return Object.hasOwn(SWITCHES, key);
}

function parseNumber(text: string): number {
  if (/^\d+(\.\d+)?$/.test(text)) return Number(text);
  throw invalid(text);
}

function invalid(text: string): SettingsError {
  return new SettingsError(`For input string: "${text}"`);
}

/** The video size that scrcpy asks of the encoder. */
export function videoSize({ width, height }: Size, maxSize: number): Size {
  let long = Math.max(width, height);
  let short = Math.min(width, height);
  if (maxSize > 0 && long > maxSize) {
    short = Math.floor((maxSize * short) / long);
    long = maxSize;
  }
  long &= ~7;
  short = Math.min(long, Math.max(8, (short + 4) & ~7));
  return width > height ? { width: long, height: short } : { width: short, height: long };
}
