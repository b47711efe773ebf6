import type { SKRSContext2D } from '@napi-rs/canvas';

export type Canvas2D = SKRSContext2D;
export type Language = 'en' | 'zh';

export interface Size {
  width: number;
  height: number;
}

export const BUGS = [
  'crash',
  'native-crash',
  'anr',
  'black-screen',
  'network-error',
  'unknown-popup',
  'moved-button',
  'renamed-button',
  'restyled-icon',
  'missing-translation',
  'script-exception',
  'silent-death',
  'frame-drops',
  'memory-leak',
  'wedged-input',
] as const;
export type Bug = (typeof BUGS)[number];

/** One finger's movement, in display pixels. */
export interface Touch {
  phase: 'down' | 'move' | 'up';
  id: number;
  x: number;
  y: number;
}

/** A view as `uiautomator dump` lists it. */
export interface View {
  className: string;
  bounds: [left: number, top: number, right: number, bottom: number];
  text?: string;
  description?: string;
  resourceId?: string;
  clickable?: boolean;
  enabled?: boolean;
  focused?: boolean;
  scrollable?: boolean;
  /** Also makes it checkable. */
  checked?: boolean;
  selected?: boolean;
  password?: boolean;
  longClickable?: boolean;
  hint?: string;
  children?: View[];
}

export interface Intent {
  action?: string;
  data?: string;
  categories: string[];
  extras: [key: string, value: string][];
}

/** An app's private files, by their paths from its data folder. */
export interface AppFiles {
  read(path: string): string | undefined;
  write(path: string, text: string): void;
}

/** What the phone offers to a running app. */
export interface AppHost {
  /** The display as it is turned now. */
  size(): Size;
  readonly language: Language;
  /** Absent unless the phone is started with `saves=on`. */
  readonly files?: AppFiles;
  /** Seeded, in [0, 1). */
  random(): number;
  hasBug(bug: Bug): boolean;
  /** True once in the phone's life for a bug that is on, so that a restart gets past it. */
  takeBug(bug: Bug): boolean;
  log(level: 'D' | 'I' | 'W' | 'E', tag: string, message: string): void;
  /** Dies of an uncaught Java exception. `trace` is the exception's line, then its frames. */
  crash(trace: string[]): void;
  /** Dies of SIGSEGV. */
  crashNatively(): void;
  /** Is killed from outside, as for want of memory: it logs nothing and shows no dialog. */
  vanish(): void;
  /** Blocks the main thread for good: the picture stops, and the system reports an ANR. */
  freeze(): void;
  /** Drops most of its frames for a while. */
  stutter(ms: number): void;
  /** Loses memory at this rate for the whole life of the process. */
  leak(mbPerSecond: number): void;
  /** Leaves for the launcher, as `Activity.finish()` does. */
  finish(): void;
}

/** What an app's media session tells the system. */
export interface Playback {
  title: string;
  artist: string;
  album: string;
  isPlaying: boolean;
  startedAt: number;
}

/** A live process. Times are milliseconds on one monotonic clock. */
export interface AppProcess {
  /** Called once a frame. Returns whether the picture differs from the last one drawn. */
  update(now: number): boolean;
  /** Paints every pixel of the display. */
  draw(canvas: Canvas2D): void;
  touch(touch: Touch, now: number): void;
  /** A key press, as an Android key code. */
  key(keycode: number, now: number): void;
  /** Typed or pasted text. Returns false when no field has the focus. */
  type(text: string): boolean;
  views(): View[];
  /** An intent that says more than the launcher's does, or a broadcast. */
  receive?(intent: Intent): void;
  readonly playback?: Playback;
}

/** An installed app. */
export interface App {
  packageName: string;
  /** Relative to the package, such as `.MainActivity`. */
  activity: string;
  versionName: string;
  versionCode: number;
  label: Record<Language, string>;
  /** It is made of Android's views, and has no SurfaceView. */
  isNative?: boolean;
  /** Whether `run-as` reaches its files. */
  isDebuggable?: boolean;
  /** The runtime permissions that its manifest asks for. */
  permissions?: string[];
  /** The scheme of the links that it opens. */
  linkScheme?: string;
  /** Paints the launcher icon into the square from (0, 0) to (size, size). */
  drawIcon(canvas: Canvas2D, size: number): void;
  start(host: AppHost, now: number): AppProcess;
}
