import { expect, it } from 'vitest';
import { rows } from '../../testing/scripted-phone.ts';
import { phoneShowing, play } from '../../testing/scripted-run.ts';
import { tap, taskOf } from '../../testing/task-parts.ts';

/** Only com.game runs on it. */
function phoneWithGame() {
  const phone = phoneShowing(rows('Go'));
  phone.apps.pidsOf = async (app) => (app === 'com.game' && phone.pid ? [phone.pid] : []);
  return phone;
}

async function noticesOf(phone, { fields = {}, games = [], stopAt }) {
  const config = { scene: { game_packages: games } };
  const run = await play(phone, taskOf({ Go: tap('Go') }, fields), { config, stopAt });
  return run.notices.map(({ code, message }) => `${code}: ${message}`);
}

it.each([
  [{ fields: { package: 'com.gmae' } }, 'com.gmae'],
  [{ games: ['com.gmae'] }, 'com.gmae'],
  [{ games: ['com.one', 'com.two'] }, 'com.one or com.two'],
])('says that the game of %j never ran, and what did', async (naming, names) => {
  expect(await noticesOf(phoneWithGame(), naming)).toEqual([
    `app-not-seen: Only crashes of ${names} count, but it was not seen running, and com.game is in front. ` +
      `Check the task's "package", or scene.game_packages in config.yaml.`,
  ]);
});

it.each([
  ['is named rightly', { games: ['com.game'] }, {}],
  ['is not named', {}, {}],
  ['is one of several, in the background', { games: ['com.one', 'com.game'] }, { inFront: null }],
  ['is in front, under another process name', { games: ['com.game'] }, { pid: null }],
  ['had no time to start', { games: ['com.gmae'], stopAt: 1 }, {}],
])('says nothing where the game %s', async (_, naming, state) => {
  expect(await noticesOf(Object.assign(phoneWithGame(), state), naming)).toEqual([]);
});

it('takes a crash for proof that the game ran', async () => {
  const phone = Object.assign(phoneWithGame(), { pid: null, inFront: null });
  phone.crash(10);
  expect(await noticesOf(phone, { games: ['com.game'] })).toEqual([]);
});

it('says nothing where the phone does not answer', async () => {
  const phone = phoneWithGame();
  phone.apps.pidsOf = () => Promise.reject(new Error('closed'));
  expect(await noticesOf(phone, { games: ['com.gmae'] })).toEqual([]);
});
