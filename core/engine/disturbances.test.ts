import { describe, expect, it } from 'vitest';
import { rows } from '../../testing/scripted-phone.ts';
import { phoneShowing, play } from '../../testing/scripted-run.ts';
import { act, NONE, see, TAP, tap, taskOf } from '../../testing/task-parts.ts';
import { PlayproofError } from '../base/errors.ts';

const SOON = { timeout_ms: 1000 };
const GO_THEN_LOBBY = { Go: tap('Go', { next: ['Lobby'] }), Lobby: see('Lobby', SOON) };
const DEVICE_PROBLEM = { status: 'failed', cause: 'device', found: ['task_failure'] };

describe('a stalled stream', () => {
  it('is not tapped on twice, though its last frame still shows the button', async () => {
    const phone = phoneShowing(rows('Next'));
    phone.clock.at(10, () => phone.stream.stall());
    const task = taskOf({ Next: tap('Next', { next: ['Next', 'Lobby'] }), Lobby: see('Lobby') });
    phone.onInput = () => phone.show(rows('Lobby'));
    expect(await play(phone, task)).toMatchObject({ path: ['Next', 'Lobby'], found: [] });
  });

  it('does not use up a timeout', async () => {
    const phone = phoneShowing(rows('Go'));
    phone.onInput = () => {
      phone.show(rows('Loading'), 10);
      phone.clock.at(phone.clock.now() + 20, () => phone.stream.stall());
      phone.show(rows('Lobby'), 500);
    };
    const run = await play(phone, taskOf(GO_THEN_LOBBY, { run_timeout_ms: 5500 }));
    expect(run).toMatchObject({ status: 'completed', found: [] });
  });

  it('on the black frame of a fade is no blank screen', async () => {
    const phone = phoneShowing(rows());
    phone.stream.stall();
    phone.show(rows('Lobby'), 300);
    const task = taskOf({ Lobby: see('Lobby') }, { watchdogs: [{ type: 'blank_screen' }] });
    expect(await play(phone, task)).toMatchObject({ status: 'completed', found: [] });
  });
});

it('a slow link lengthens the grace after a tap and the timeout, and is told of once', async () => {
  const phone = phoneShowing(rows('Next'));
  phone.stream.lagMs = 2500;
  phone.onInput = () => phone.show(rows('Lobby'), 2800);
  const task = taskOf({
    Next: tap('Next', { next: ['Next', 'Lobby'], ...SOON }),
    Lobby: see('Lobby', SOON),
  });
  expect(await play(phone, task)).toMatchObject({
    path: ['Next', 'Lobby'],
    notices: [{ code: 'slow-link' }],
  });
});

it('a tap lost in a gap is not blamed on the game because more input followed', async () => {
  const phone = phoneShowing(rows('Go'));
  phone.clock.at(300, () => (phone.link.downtimeMs = 900));
  const task = taskOf({
    Go: tap('Go', { next: ['Type'], post_delay_ms: 1000 }),
    Type: act('input_text', { text: 'Ann' }, { next: ['Lobby'] }),
    Lobby: see('Lobby', SOON),
  });
  expect(await play(phone, task)).toMatchObject(DEVICE_PROBLEM);
});

it('a run does not complete on a last tap that a gap may have lost', async () => {
  const phone = phoneShowing(rows('Close'));
  phone.clock.at(300, () => (phone.link.downtimeMs = 900));
  const task = taskOf({ Close: tap('Close', { post_delay_ms: 2000 }) });
  expect(await play(phone, task)).toMatchObject(DEVICE_PROBLEM);
});

it('a run that goes past its limit on a locked phone is a device problem', async () => {
  const phone = phoneShowing(rows('Loading'));
  phone.clock.at(300, () => (phone.isLocked = true));
  const task = taskOf({ Lobby: see('Lobby') }, { run_timeout_ms: 1000 });
  expect(await play(phone, task)).toMatchObject(DEVICE_PROBLEM);
});

it('a crash is not forgotten at a node that looks for nothing', async () => {
  const phone = phoneShowing(rows('Go'));
  phone.crash(120);
  const task = taskOf({
    Go: tap('Go', { next: ['Type'] }),
    Type: act('input_text', { text: 'Ann' }, { next: ['Lobby'] }),
    Lobby: see('Lobby', SOON),
  });
  expect((await play(phone, task)).found).toEqual(['crash', 'task_failure']);
});

describe('a display that turns', () => {
  const UPRIGHT = { width: 1000, height: 1200 };
  const turning = (autoRotates) => {
    const phone = phoneShowing(rows('Loading'));
    phone.autoRotates = autoRotates;
    phone.show(rows('Go'), 10, UPRIGHT);
    phone.onInput = () => phone.show(rows('Other'), 100, { width: 1200, height: 1000 });
    return play(phone, taskOf(GO_THEN_LOBBY, { back_fallback: false }));
  };

  it('is a device problem where a node is then missed', async () => {
    expect(await turning(true)).toMatchObject({
      ...DEVICE_PROBLEM,
      error: expect.stringContaining('auto-rotate'),
      notices: [{ code: 'display-turned' }],
    });
  });

  it('is not tapped at a place from before the turn', async () => {
    const phone = phoneShowing(rows('Loading'));
    phone.show(rows('Go'), 10, UPRIGHT);
    phone.stream.pictureSize = { width: 1200, height: 1000 };
    expect(await play(phone, taskOf(GO_THEN_LOBBY))).toMatchObject({
      ...DEVICE_PROBLEM,
      inputs: [],
    });
  });

  it('by the app, just before a tap, has the target sought again', async () => {
    const wide = { width: 1200, height: 1000 };
    const phone = phoneShowing(rows('Loading'));
    phone.autoRotates = false;
    phone.show(rows('Go'), 10, UPRIGHT);
    phone.stream.pictureSize = wide;
    phone.show(rows('Other', 'Go'), 500, wide);
    phone.onInput = () => phone.show(rows('Lobby'), 100, wide);
    expect(await play(phone, taskOf(GO_THEN_LOBBY))).toMatchObject({
      status: 'completed',
      inputs: ['tap 150,220'],
    });
  });

  it('between two cases is noted by the second, which blames no game', async () => {
    const phone = phoneShowing(rows('Loading'));
    phone.show(rows('Other'), 10, { width: 1200, height: 1000 });
    const task = taskOf(GO_THEN_LOBBY, { screen: [1000, 1200] });
    expect(await play(phone, task, { startAfter: 'Go' })).toMatchObject(DEVICE_PROBLEM);
  });

  it('excuses nothing while auto-rotate is off', async () => {
    const run = await turning(false);
    expect(run.error).toMatch(/^Recognition timeout/);
    expect(run.cause).toBeUndefined();
  });
});

describe('a UI dump that keeps failing', () => {
  const failing = (nodes) => {
    const phone = phoneShowing(rows('Go'));
    phone.dumpXml = () => Promise.reject(new PlayproofError('dump-failed', 'The UI dump failed.'));
    return play(phone, taskOf(nodes, { back_fallback: false }));
  };
  const OK = { recognition: { type: 'ui_text', expected: 'OK' }, action: NONE, ...SOON };

  it('is a device problem where nothing else was sought', async () => {
    expect(await failing({ OK })).toMatchObject({ ...DEVICE_PROBLEM, inputs: [] });
  });

  it.each([
    ["a row's menu", { menu: true }],
    ['what follows a row that was chosen by its pixels', {}],
  ])('is a device problem for %s', async (_, more) => {
    const recognition = { type: 'row', expected: 'Go', ...more };
    const nodes = {
      Row: { recognition, action: TAP, next: ['Lobby'], ...SOON },
      Lobby: see('Lobby', SOON),
    };
    expect(await failing(nodes)).toMatchObject({
      ...DEVICE_PROBLEM,
      error: expect.stringContaining('The UI dump failed'),
      notices: [{ code: 'dump-failed' }],
    });
  });

  it('takes an on_timeout without a finding', async () => {
    const run = await failing({ OK: { ...OK, on_timeout: 'Go' }, Go: see('Go') });
    expect(run).toMatchObject({ status: 'completed', path: ['Go'], found: [] });
  });

  it('does not excuse a text that the pixels lack', async () => {
    const nodes = { Go: see('Go', { next: ['OK', 'Lobby'] }), OK, Lobby: see('Lobby', SOON) };
    expect((await failing(nodes)).error).toMatch(/^Recognition timeout/);
  });
});

it('a watchdog for something gone does not fire on a lock screen', async () => {
  const phone = phoneShowing(rows('Gold'));
  phone.show(rows('Enter your PIN'), 300);
  phone.clock.at(299, () => (phone.isLocked = true));
  const gone = { type: 'ocr', expected: 'Gold', inverse: true };
  const run = await play(phone, taskOf({ Lobby: see('Lobby') }, { watchdogs: [gone] }));
  expect(run).toMatchObject(DEVICE_PROBLEM);
});
