import { createHash } from 'node:crypto';
import type { Size } from '../../apps/app.ts';
import type { Phone } from '../../phone/phone.ts';
import { LAUNCHER, type Window } from '../../phone/windows.ts';

const MIRROR_DISPLAY_ID = 2;

const WINDOW_TYPES: Record<Window['kind'], string> = {
  app: 'BASE_APPLICATION',
  launcher: 'BASE_APPLICATION',
  dialog: 'SYSTEM_ALERT',
  keyguard: 'NOTIFICATION_SHADE',
};

const SECTIONS = new Map([
  ['policy', policy],
  ['displays', displays],
  ['windows', windowList],
]);

export function dumpWindow(phone: Phone, [name]: string[]): string[] {
  if (name === undefined) return [...SECTIONS.values()].flatMap((dump) => [...dump(phone), '']);
  const dump = SECTIONS.get(name);
  return dump?.(phone) ?? [`Bad window command, or no windows match: ${name}`, 'Use -h for help.'];
}

export function taskId({ process }: Window): number {
  return process ? 20 + (process.pid % 100) : 1;
}

export function activityRecord(window: Window): string {
  const component = window.process?.component ?? `${LAUNCHER.packageName}/${LAUNCHER.activity}`;
  // The stray brace is Android 13's.
  return `ActivityRecord{${hash(component)} u0 ${component}} t${taskId(window)}}`;
}

function windowRecord(window: Window | undefined): string {
  return window ? `Window{${hash(window.title)} u0 ${window.title}}` : 'null';
}

function hash(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 7);
}

function policy({ power }: Phone): string[] {
  return [
    'WINDOW MANAGER POLICY STATE (dumpsys window policy)',
    '    mSafeMode=false mSystemReady=true mSystemBooted=true',
    '    KeyguardServiceDelegate',
    `      showing=${power.locked}`,
    // Real phones print this even when they are unlocked.
    '      showingAndNotOccluded=true',
    `      inputRestricted=${power.locked}`,
    '      occluded=false',
    `      secure=${power.secure}`,
    '      dreaming=false',
    '      deviceHasKeyguard=true',
    `      screenState=SCREEN_STATE_${power.awake ? 'ON' : 'OFF'}`,
    `      interactiveState=INTERACTIVE_STATE_${power.awake ? 'AWAKE' : 'SLEEP'}`,
    '      KeyguardStateMonitor',
    `        mIsShowing=${power.locked}`,
    '        mSimSecure=false',
  ];
}

interface DisplayState {
  id: number;
  naturalSize: Size;
  size: Size;
  rotation: number;
  focus: string;
  app: string;
  locked: boolean;
}

function displays(phone: Phone): string[] {
  const { display, windows, power, profile } = phone;
  const mirrors = [...(profile.listsMirrorDisplay ? phone.mirrors : [])].map(({ size }, index) => ({
    id: MIRROR_DISPLAY_ID + index,
    naturalSize: size,
    size,
    rotation: 0,
    focus: 'null',
    app: 'null',
    locked: false,
  }));
  const builtIn = {
    id: 0,
    naturalSize: display.naturalSize,
    size: display.size,
    rotation: display.rotation,
    focus: windowRecord(windows.all.at(-1)),
    app: activityRecord(windows.activity),
    locked: power.locked,
  };
  return [
    'WINDOW MANAGER DISPLAY CONTENTS (dumpsys window displays)',
    ...[...mirrors, builtIn].flatMap((state) => displayBlock(state, phone)),
  ];
}

function displayBlock(state: DisplayState, { display, power: { awake } }: Phone): string[] {
  const { naturalSize, size, rotation } = state;
  const current = `${size.width}x${size.height}`;
  const isWide = naturalSize.width > naturalSize.height;
  return [
    `  Display: mDisplayId=${state.id}${state.id === 0 ? ' (organized)' : ''}`,
    `    init=${naturalSize.width}x${naturalSize.height} ${display.density}dpi cur=${current} app=${current}`,
    `  mCurrentFocus=${state.focus}`,
    `  mFocusedApp=${state.app}`,
    `  DisplayFrames w=${size.width} h=${size.height} r=${rotation}`,
    '  DisplayPolicy',
    `    mAwake=${awake} mScreenOnEarly=${awake} mScreenOnFully=${awake}`,
    `    isKeyguardShowing=${state.locked}`,
    '  DisplayRotation',
    `    mRotation=${rotation} mDeferredRotationPauseCount=0`,
    `    mLandscapeRotation=ROTATION_${isWide ? 0 : 90} mSeascapeRotation=ROTATION_${isWide ? 180 : 270}`,
  ];
}

/** Has no focus line, as on recent systems. */
function windowList(phone: Phone): string[] {
  const { width, height } = phone.display.size;
  const shown = phone.windows.visible.map((window) => window.title);
  const describe = (window: Window, index: number): string[] => [
    `  Window #${index} ${windowRecord(window)}:`,
    `    mDisplayId=0 rootTaskId=${taskId(window)}`,
    `    mOwnerUid=${window.process ? 10_214 : 1000} showForAllUsers=false package=${window.packageName} appop=NONE`,
    `    mAttrs={(0,0)(fillxfill) sim={adjust=pan} ty=${WINDOW_TYPES[window.kind]}`,
    `      fl=LAYOUT_IN_SCREEN ${phone.isSecure(window) ? 'SECURE ' : ''}SPLIT_TOUCH HARDWARE_ACCELERATED`,
    '      bhv=DEFAULT}',
    `    Requested w=${width} h=${height}`,
    `    isOnScreen=${shown.includes(window.title)}`,
    `    isVisible=${shown.includes(window.title)}`,
  ];
  return [
    'WINDOW MANAGER WINDOWS (dumpsys window windows)',
    ...phone.windows.all.toReversed().flatMap(describe),
  ];
}
