import { describe, expect, it } from 'vitest';
import { rows } from '../../../testing/scripted-phone.ts';
import { phoneShowing, play } from '../../../testing/scripted-run.ts';
import { act, tap, taskOf } from '../../../testing/task-parts.ts';

const WEDGED = expect.stringMatching('the app stopped consuming input');
const TAP = 'tap 150,120';
const RECIPE = 'tap Go\nexpect_change 3s retry 2';

/** A screen with "Go" on it, redrawn ten times a second. `answer` is added from the nth input on. */
function livePhone(moving, answer = {}, nth = 1) {
  const phone = phoneShowing({ ...rows('Go'), ...moving(0) });
  const draw = () => {
    const now = phone.clock.now();
    phone.show({ ...rows('Go'), ...moving(now), ...(phone.sent.length >= nth && answer) });
    phone.clock.at(now + 100, draw);
  };
  draw();
  return phone;
}

const SCREENS = {
  still: () => ({}),
  'a blinking caret': (now) => (now % 1000 < 500 ? { caret: [600, 300, 620, 360] } : {}),
  'a clock whose tens turn': (now) => ({
    [`${Math.floor(now / 1000) % 10}`]: [840, 600, 880, 660],
    ['x'.repeat(now < 2500 ? 1 : 2)]: [780, 600, 820, 660],
  }),
  'a new icon in the status bar': (now) => (now > 2000 ? { icon: [800, 0, 900, 40] } : {}),
  'a unit that walks, and stops': (now) => {
    const x = 100 + Math.min(now, 3000) / 5;
    return { unit: [x, 800, x + 80, 880] };
  },
};

describe.each(Object.entries(SCREENS))('with %s', (_, moving) => {
  it('an input that changes nothing is repeated, and fails', async () => {
    const run = await play(livePhone(moving), RECIPE);
    expect(run).toMatchObject({ error: WEDGED, inputs: [TAP, TAP, TAP] });
  });

  it('a toggle counts, and is tapped once', async () => {
    const run = await play(livePhone(moving, { on: [400, 100, 440, 140] }), RECIPE);
    expect(run).toMatchObject({ status: 'completed', inputs: [TAP] });
  });
});

it('stops repeating once a tap has worked, and says that it repeated', async () => {
  const run = await play(livePhone(SCREENS.still, { on: [400, 100, 440, 140] }, 2), RECIPE);
  expect(run).toMatchObject({
    status: 'completed',
    inputs: [TAP, TAP],
    notices: [{ code: 'input-repeated' }],
  });
});

it('waits for a slow answer', async () => {
  const phone = phoneShowing(rows('Go'));
  phone.onInput = () => phone.show(rows('Go', 'Done'), 2900);
  expect(await play(phone, RECIPE)).toMatchObject({ status: 'completed', inputs: [TAP] });
});

it('does not repeat a tap on a button that flashed', async () => {
  const phone = phoneShowing(rows('Go'));
  phone.onInput = () => {
    phone.show(rows('Pressed'));
    phone.show(rows('Go'), 200);
  };
  expect(await play(phone, RECIPE)).toMatchObject({
    error: expect.stringMatching('not repeated'),
    inputs: [TAP],
  });
});

it('sees a letter that is typed beside a caret, and never types twice', async () => {
  const task = taskOf({ Type: act('input_text', { text: 'a' }, { expect_change: { retry: 2 } }) });
  const caret = SCREENS['a blinking caret'];
  expect((await play(livePhone(caret, { a: [620, 300, 660, 360] }), task)).status).toBe(
    'completed',
  );
  expect(await play(livePhone(caret), task)).toMatchObject({ error: WEDGED, inputs: ['type a'] });
});

it('does not tap what has gone while the screen was watched', async () => {
  const phone = phoneShowing(rows('Go'));
  phone.show(rows('Buy now'), 600);
  const run = await play(phone, taskOf({ Go: tap('Go', { expect_change: {} }) }));
  expect(run).toMatchObject({ error: expect.stringMatching('gone before the tap'), inputs: [] });
});

it('accuses no app whose whole screen moves', async () => {
  const video = (now) => ({ [now % 200 ? 'a' : 'b']: [0, 0, 1000, 1000] });
  const run = await play(livePhone(video), 'back\nexpect_change 1s retry 1');
  expect(run).toMatchObject({
    status: 'completed',
    inputs: ['key 4'],
    findings: [{ type: 'change_unknown', severity: 'warning' }],
  });
});
