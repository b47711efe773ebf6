import type { Size } from '../../model/geometry.ts';

// dumpsys text is no stable interface. A field that is missing is null: unknown, never false.

export interface WindowState {
  focusTitle: string | null;
  /** The component behind the focused window, as `package/.Activity`. */
  focusedApp: string | null;
  rotation: number | null;
  /** As the display is turned now. */
  size: Size | null;
  keyguardShowing: boolean | null;
  keyguardSecure: boolean | null;
}

const ACTIVITY_RECORD = String.raw`ActivityRecord\{\w+ u\d+ ([^\s}]+)`;
const FOCUSED_APP = new RegExp(String.raw`^[ \t]*mFocusedApp=.*?${ACTIVITY_RECORD}`, 'm');

/** Reads any sections of `dumpsys window`. */
export function parseWindowState(text: string): WindowState {
  const display = mainDisplaySection(text);
  const keyguard = /KeyguardServiceDelegate\b[^]*/.exec(text)?.[0] ?? '';
  const rotation = /\bmRotation=([0-3])\b/.exec(display)?.[1];
  return {
    focusTitle: /^[ \t]*mCurrentFocus=Window\{\S+ u\d+ (.*)\}/m.exec(display)?.[1] ?? null,
    focusedApp: FOCUSED_APP.exec(display)?.[1] ?? null,
    rotation: rotation === undefined ? null : Number(rotation),
    size: sizeAfter('cur=', display),
    keyguardShowing:
      flag('showing', keyguard) ??
      flag('isKeyguardShowing', display) ??
      flag('mShowingLockscreen', text),
    keyguardSecure: flag('secure', keyguard),
  };
}

/** Mirroring can add a virtual display, which is listed before the real one. */
function mainDisplaySection(text: string): string {
  const sections = text.split(/^(?=[ \t]*Display: mDisplayId=)/m);
  return sections.find((section) => /^\s*Display: mDisplayId=0\b/.test(section)) ?? text;
}

/** Whether the window with this title forbids capture, from `dumpsys window windows`. */
export function isSecureWindow(text: string, title: string): boolean {
  const windows = text.split(/^ *Window #\d+ /m);
  const window = windows.find((each) => each.split('\n', 1)[0]?.includes(` ${title}}`));
  return /^ *fl=.*\bSECURE\b/m.test(window ?? '');
}

/** Reads `dumpsys activity activities`. */
export function parseActivityState(text: string): {
  resumed: string | null;
  keyguardShowing: boolean | null;
} {
  return {
    resumed: new RegExp(`ResumedActivity[:=] ?${ACTIVITY_RECORD}`).exec(text)?.[1] ?? null,
    keyguardShowing: flag('mKeyguardShowing', text),
  };
}

/** `Awake`, `Asleep`, `Dozing` or `Dreaming`, from `dumpsys power`. */
export function parseWakefulness(text: string): string | null {
  return /(?:mWakefulness|getWakefulnessLocked\(\))=([A-Za-z]+)/.exec(text)?.[1] ?? null;
}

/** The size that input and screenshots use, unrotated, from `wm size`. */
export function parseDisplaySize(text: string): Size | null {
  return sizeAfter('Override size: ', text) ?? sizeAfter('Physical size: ', text);
}

/** From `dumpsys SurfaceFlinger --display-id`. The ids are too large for a number. */
export function parseDisplayIds(text: string): string[] {
  return text.match(/(?<=^Display )\d+/gm) ?? [];
}

function flag(name: string, text: string): boolean | null {
  const value = new RegExp(String.raw`\b${name}=(true|false)\b`).exec(text)?.[1];
  return value === undefined ? null : value === 'true';
}

function sizeAfter(label: string, text: string): Size | null {
  const [, width, height] = new RegExp(String.raw`\b${label}(\d+)x(\d+)`).exec(text) ?? [];
  return width && height ? { width: Number(width), height: Number(height) } : null;
}
