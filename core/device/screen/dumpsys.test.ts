import { describe, expect, it } from 'vitest';
import { hasCorpus } from '../../../testing/corpus.ts';
import { deviceOutputs } from '../../../testing/device-output.ts';
import {
  isSecureWindow,
  parseActivityState,
  parseDisplayIds,
  parseDisplaySize,
  parseWakefulness,
  parseWindowState,
} from './dumpsys.ts';

const sizeOf = (pair) => pair && { width: pair[0], height: pair[1] };

describe('dumpsys window', () => {
  it('reads display 0, not the mirror that is listed first', () => {
    const text = `  Display: mDisplayId=7\r
    cur=592x1280 mRotation=0\r
  mCurrentFocus=null\r
  Display: mDisplayId=0 rootTasks=1\r
    init=1080x2340 cur=2340x1080 mRotation=ROTATION_0 mRotation=1\r
  mCurrentFocus=Window{1a u0 Application Not Responding: a.b}\r
  mFocusedApp=ActivityRecord{2b u0 a.b/.Main} t9}\r`;
    expect(parseWindowState(text)).toEqual({
      focusTitle: 'Application Not Responding: a.b',
      focusedApp: 'a.b/.Main',
      rotation: 1,
      size: sizeOf([2340, 1080]),
      keyguardShowing: null,
      keyguardSecure: null,
    });
  });

  it.each([
    ['KeyguardServiceDelegate\n showingAndNotOccluded=true\n showing=false\n secure=true', false],
    ['mShowingLockscreen=true', true],
    ["Can't find service: window", null],
  ])('reads the keyguard in %j', (text, showing) => {
    expect(parseWindowState(text).keyguardShowing).toBe(showing);
  });

  it('tells which window is secure', () => {
    const text = ' Window #0 Window{1 u0 a}:\n fl=SECURE\n Window #1 Window{2 u0 b}:\n fl=DIM';
    expect(['a', 'b'].map((title) => isSecureWindow(text, title))).toEqual([true, false]);
  });
});

it.each(['ResumedActivity: ', 'mResumedActivity: ', 'topResumedActivity='])('reads %j', (key) => {
  expect(parseActivityState(`${key}ActivityRecord{1 u0 a.b/.C} t1}`).resumed).toBe('a.b/.C');
});

it.each([
  ['mWakefulnessChanging=false\nmWakefulness=Dozing', parseWakefulness, 'Dozing'],
  ['getWakefulnessLocked()=Awake', parseWakefulness, 'Awake'],
  ['Physical size: 8x16\r\nOverride size: 4x8', parseDisplaySize, sizeOf([4, 8])],
  ["Can't find service: window", parseDisplaySize, null],
  ['Display 4619827259835644672 (HWC display 0)', parseDisplayIds, ['4619827259835644672']],
])('reads %j', (text, parse, expected) => {
  expect(parse(text)).toEqual(expected);
});

describe.skipIf(!hasCorpus)('on real phones', () => {
  it.each(deviceOutputs('dumpsys-window'))('$name', ({ text, expected }) => {
    expect(parseWindowState(text)).toEqual({ ...expected, size: sizeOf(expected.size) });
  });
  it.each(deviceOutputs('dumpsys-activity'))('$name', ({ text, expected }) => {
    expect(parseActivityState(text)).toEqual(expected);
  });
  it.each(deviceOutputs('dumpsys-power'))('$name', ({ text, expected }) => {
    expect(parseWakefulness(text)).toBe(expected.wakefulness);
  });
  it.each(deviceOutputs('wm-size'))('$name', ({ text, expected }) => {
    expect(parseDisplaySize(text)).toEqual(sizeOf(expected.effective));
  });
});
