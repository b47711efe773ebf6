import { PlayproofError } from '../../base/errors.ts';
import type { Point } from '../../model/geometry.ts';

export const SCRCPY_VERSION = '3.3.3';

type Word = string | number;

/** A line for the device's `sh`. Only this file can make one, so the list below is all there is. */
class ShellCommand {
  readonly #line: string;

  constructor(
    readonly words: Word[],
    { before = '', after = '' } = {},
  ) {
    this.#line = before + words.map(quote).join(' ') + after;
  }

  get line(): string {
    return this.#line;
  }
}
export type { ShellCommand };

export function quote(word: Word): string {
  const text = String(word);
  if (text.includes('\0')) {
    throw new PlayproofError('bad-argument', 'Text for a device cannot hold a NUL character.');
  }
  return `'${text.replaceAll("'", String.raw`'\''`)}'`;
}

function command(...words: Word[]): ShellCommand {
  return new ShellCommand(words);
}

/** Quoting keeps a word from the shell, but the program could still take it for an option. */
function operand(word: string): string {
  if (/^\w/.test(word)) return word;
  throw new PlayproofError('bad-argument', `"${word}" is not a package or an activity.`);
}

const LAUNCHER = 'android.intent.category.LAUNCHER';

/** Every command that Playproof can run on a device. */
export const shapes = {
  time: () => command('date', '+%s.%N'),
  displaySize: () => command('wm', 'size'),
  displayIds: () => command('dumpsys', 'SurfaceFlinger', '--display-id'),
  power: () => command('dumpsys', 'power'),
  window: (section: 'displays' | 'policy' | 'windows') => command('dumpsys', 'window', section),
  activities: () => command('dumpsys', 'activity', 'activities'),
  dismissKeyguard: () => command('wm', 'dismiss-keyguard'),

  screencap: (displayId?: string) =>
    new ShellCommand(['screencap', ...(displayId ? ['-d', displayId] : [])], {
      after: ' 2>/dev/null',
    }),
  screenrecord: (bitRate: number, seconds: number) =>
    command(
      'screenrecord',
      '--output-format=h264',
      '--bit-rate',
      bitRate,
      '--time-limit',
      seconds,
      '-',
    ),
  // Straight to the stream: a dump to a file can fail and leave an older one to be read.
  uiDump: () => command('uiautomator', 'dump', '/dev/tty'),

  swipe: (from: Point, to: Point, ms: number) => command('input', 'swipe', ...from, ...to, ms),
  key: (keycode: number) => command('input', 'keyevent', keycode),
  text: (text: string) => command('input', 'text', text),
  inputMethodState: () => command('dumpsys', 'input_method'),
  currentInputMethod: () => command('settings', 'get', 'secure', 'default_input_method'),
  useInputMethod: (id: string) => command('ime', 'set', operand(id)),

  resolveLauncher: (app: string) =>
    command('cmd', 'package', 'resolve-activity', '--brief', '-c', LAUNCHER, operand(app)),
  startActivity: (component: string) => command('am', 'start', '-W', '-n', operand(component)),
  pidsOf: (app: string) => command('pidof', operand(app)),
  forceStop: (app: string) => command('am', 'force-stop', operand(app)),

  mediaSessions: () => command('dumpsys', 'media_session'),
  wifiAddress: () => command('ip', '-f', 'inet', 'addr', 'show', 'wlan0'),
  properties: () => command('getprop'),
  packageInfo: (app: string) => command('dumpsys', 'package', operand(app)),
  layers: () => command('dumpsys', 'SurfaceFlinger', '--list'),
  /** CPU time and frame times, in one round trip. */
  processActivity: (pid: number, layer?: string) =>
    new ShellCommand(['cat', '/proc/uptime', `/proc/${pid}/stat`], {
      after: layer ? `; ${command('dumpsys', 'SurfaceFlinger', '--latency', layer).line}` : '',
    }),
  // Without --local the system calls into the app, which disturbs it and hangs on a frozen one.
  memory: (pid: number) => command('dumpsys', 'meminfo', '--local', pid),
  battery: () => command('dumpsys', 'battery'),
  thermal: () => command('dumpsys', 'thermalservice'),

  /** `since` is the device's own time, as seconds and a fraction. */
  logcat: (since: string, mode: 'follow' | 'dump') =>
    command(
      'logcat',
      ...(mode === 'dump' ? ['-d'] : []),
      '-v',
      'threadtime',
      '-v',
      'epoch',
      '-T',
      since,
    ),

  inputDevices: () => command('getevent', '-lp'),
  inputEvents: () => command('getevent', '-lt'),
  // adb ends a command by hanging up, which would kill the helper with its fingers down.
  injector: (dex: string) =>
    new ShellCommand(['app_process', '/', 'dev.playproof.injector.Main'], {
      before: `${command('trap', '', 'HUP').line}; CLASSPATH=${quote(dex)} `,
    }),
  scrcpyServer: (jar: string, options: string[]) =>
    new ShellCommand(
      ['app_process', '/', 'com.genymobile.scrcpy.Server', SCRCPY_VERSION, ...options],
      { before: `CLASSPATH=${quote(jar)} ` },
    ),
} as const;
