import { expect, it } from 'vitest';
import { rows } from '../../../testing/scripted-phone.ts';
import { phoneShowing, play } from '../../../testing/scripted-run.ts';
import { ALWAYS, tap, taskOf } from '../../../testing/task-parts.ts';

const SPLASH_MS = 2000;

const custom = (name, params, next) => ({
  recognition: ALWAYS,
  action: { type: 'custom', name, params: { package: 'com.game', ...params } },
  next: [next],
});

it.each([
  ['a restart', { Start: custom('launch_app', { force_stop: true, settle_ms: 0 }, 'Go') }],
  [
    'a stop and a launch',
    {
      Stop: custom('stop_app', {}, 'Start'),
      Start: custom('launch_app', { settle_ms: 0 }, 'Go'),
    },
  ],
])('does not tap on late video of the process that %s has ended', async (_, nodes) => {
  const phone = phoneShowing(rows('Go'));
  phone.onInput = (what) => {
    if (what !== 'stop com.game') return;
    phone.show(rows('Go'), 50);
    phone.show(rows('Loading'), 300);
    phone.show(rows('Go'), SPLASH_MS);
  };
  const run = await play(phone, taskOf({ ...nodes, Go: tap('Go') }));

  expect(run.status).toBe('completed');
  const [stop, , tapped] = phone.sent;
  expect(tapped.what).toBe('tap 150,120');
  expect(tapped.at - stop.at).toBeGreaterThanOrEqual(SPLASH_MS);
});
