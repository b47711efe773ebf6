import { expect, it } from 'vitest';
import { deviceOutputs } from '../../testing/device-output.ts';
import { parseLaunch, parseLauncherActivity } from './apps.ts';

it.each([
  ['Status: ok\r\nThisTime: 5\r\nTotalTime: 7\r\n', { started: true, totalTimeMs: 7 }],
  ['Status: timeout\nWaitTime: 10000', { started: true, totalTimeMs: null }],
  ['Error type 3\nError: No such class.\r\n', { started: false, error: 'No such class.' }],
  ['java.lang.SecurityException: No', { started: false, error: 'java.lang.SecurityException: No' }],
  ['', { started: false }],
])('reads the launch %j', (text, expected) => {
  expect(parseLaunch(text)).toMatchObject(expected);
});

it.each([
  ['priority=0 isDefault=true\r\na.b/.Main$Alias\r\n', 'a.b/.Main$Alias'],
  ['No activity found\n', null],
])('reads the launcher activity in %j', (text, expected) => {
  expect(parseLauncherActivity(text)).toBe(expected);
});

it.each(deviceOutputs('am-start'))('reads $name', ({ text, expected }) => {
  const { status: _status, waitTimeMs: _wait, ...launch } = expected;
  // The 0 that is printed for a running app is no measurement.
  const totalTimeMs = launch.alreadyRunning ? null : launch.totalTimeMs;
  expect(parseLaunch(text)).toEqual({ ...launch, totalTimeMs });
});

it.each(deviceOutputs('resolve-activity'))('reads $name', ({ text, expected }) => {
  expect(parseLauncherActivity(text)).toBe(expected.component);
});
