import { describe, expect, it } from 'vitest';
import { rows } from '../../testing/scripted-phone.ts';
import { phoneShowing, play } from '../../testing/scripted-run.ts';
import { sleep, unstoppable } from '../base/waiting.ts';

function node([x1, y1, x2, y2], attributes, ...children) {
  return `<node bounds="[${x1},${y1}][${x2},${y2}]" ${attributes}>${children.join('')}</node>`;
}

function nativePhone(...children) {
  const phone = phoneShowing(rows('Save'));
  phone.dumpXml = async () => node([0, 0, 1000, 1000], '', ...children);
  return phone;
}

function songs(listClass = 'androidx.recyclerview.widget.RecyclerView') {
  const entries = ['Tides (Live)', 'Tides', 'Fog'].map((title, at) => {
    const top = 100 + at * 100;
    return node(
      [0, top, 1000, top + 100],
      `clickable="true" enabled="${title !== 'Fog'}"`,
      node([0, top, 400, top + 40], `text="${title}"`),
      node([800, top, 900, top + 100], 'content-desc="Like" clickable="true"'),
      node([900, top, 1000, top + 100], 'content-desc="More options" clickable="true"'),
    );
  });
  const searchBox = node([0, 0, 900, 80], 'text="Tides" clickable="true"');
  return nativePhone(searchBox, node([0, 100, 1000, 1000], `class="${listClass}"`, ...entries));
}

describe('rows', () => {
  it.each(['android.widget.ListView', 'android.view.View'])('of a %s are scored', async (list) => {
    expect((await play(songs(list), 'tap_row tides\nmenu_row "tides live"')).inputs).toEqual([
      'tap 200,220',
      'tap 950,150',
    ]);
  });

  it.each([
    ['tap_row "Tides Remix" else "No remix"', /^No remix\. .*the best, "Tides", scores 0.25/],
    ['tap_row Fog', /"Fog" is there, but disabled/],
  ])('%s fails without a touch', async (line, error) => {
    expect(await play(songs(), line)).toMatchObject({
      inputs: [],
      error: expect.stringMatching(error),
    });
  });

  it('of a game are read from its pixels, and have no menu', async () => {
    const scene = { ...rows('Ice Potion', 'Fire Potion'), '120': [700, 200, 800, 240] };
    const run = await play(phoneShowing(scene), 'tap_row "potion 120"\nmenu_row "Ice Potion"');
    expect(run).toMatchObject({ inputs: ['tap 150,220'], error: expect.stringMatching('no menu') });
  });

  it('of a grid are its cells', async () => {
    const grid = phoneShowing({ ...rows('Star Map'), 'Sea Compass': [400, 100, 500, 140] });
    const run = await play(grid, 'tap_row compass\ntap_row "Star Compass"');
    expect(run).toMatchObject({ status: 'failed', inputs: ['tap 450,120'] });
  });
});

describe('a text', () => {
  it('is not tapped in a disabled control, though the pixels show it', async () => {
    const label = node([100, 100, 200, 140], 'text="Save"');
    const phone = nativePhone(
      node([0, 0, 300, 200], 'clickable="true" enabled="false"', label),
      node([0, 500, 1000, 1000], 'class="android.webkit.WebView"'),
    );
    expect(await play(phone, 'wait_for Save\ntap Save')).toMatchObject({
      path: ['wait_for Save'],
      inputs: [],
      error: expect.stringMatching('"Save" is there, but disabled'),
    });
  });

  it.each([
    ['on a SurfaceView', true, 0],
    ['that only a dump gives away', false, 3],
  ])('of a game %s costs few dumps', async (_, hasSurface, expected) => {
    const phone = Object.assign(phoneShowing(rows('Loading')), { hasSurface });
    let dumps = 0;
    phone.dumpXml = async () => {
      dumps++;
      await sleep(phone.clock, 2000, unstoppable());
      return node([0, 0, 1000, 1000], 'content-desc="Game view"');
    };
    phone.show(rows('Start'), 40_000);
    expect((await play(phone, 'tap Start within 1m')).inputs).toEqual(['tap 150,120']);
    expect(dumps).toBe(expected);
  });

  it('is scrolled to', async () => {
    const phone = phoneShowing(rows('First'));
    phone.onInput = () => phone.sent.length === 2 && phone.show(rows('Last'));
    const run = await play(phone, 'scroll to Last');
    expect(run).toMatchObject({
      status: 'completed',
      inputs: Array(2).fill('swipe 500,700 500,350'),
    });
  });
});

it('a guard holds from its line on', async () => {
  const phone = phoneShowing(rows('Sign in'));
  phone.onInput = (what) => phone.show(what === 'key 3' ? rows('Sign in') : rows('Lobby'), 50);
  const run = await play(
    phone,
    'tap "Sign in"\nwait_for Lobby\nguard "Sign in" else "Logged out"\nhome',
  );
  expect(run).toMatchObject({
    inputs: ['tap 150,120', 'key 3'],
    error: expect.stringMatching('Logged out'),
  });
});

it.each([
  ['playing', 'Tides, Mira', null],
  ['paused', 'Tides, Mira', expect.stringMatching('a.b: paused "Tides, Mira"')],
  ['playing', 'Fog, Mira, Tides', expect.stringMatching('is not playing')],
  ['playing', 'Fog, Mira', expect.stringMatching('"mira tides" is not playing')],
])('playing judges a session that is %s %s', async (state, description, error) => {
  const phone = phoneShowing(rows('Tides'));
  phone.clock.at(2000, () => (phone.media = [{ package: 'a.b', state, description }]));
  expect((await play(phone, 'playing "mira tides"')).error).toEqual(error);
});

it('playing does not count another app', async () => {
  const phone = phoneShowing(rows('Tides'));
  phone.media = [{ package: 'a.radio', state: 'playing', description: 'News' }];
  expect((await play(phone, 'launch a.b\nplaying')).error).toMatch('Nothing is playing in a.b');
});

it('a guard holds in a run that is resumed after it, and not before', async () => {
  const recipe = 'enter\nguard Banned\nhome\nback';
  const resumed = (startAfter) => play(phoneShowing(rows('Banned')), recipe, { startAfter });
  expect((await resumed('home')).error).toMatch('Banned');
  expect((await resumed('enter')).path).toEqual(['guard Banned']);
});

it.each([
  ['a guard', (phone) => phone.show(rows('Banned')), 'Banned'],
  ['a crash', (phone) => phone.crash(0), 'went down'],
])('scrolling ends at %s', async (_, strike, error) => {
  const phone = phoneShowing(rows('Top'));
  phone.onInput = () => strike(phone);
  const run = await play(phone, 'guard Banned\nscroll to End');
  expect([run.inputs.length, run.error]).toEqual([1, expect.stringMatching(error)]);
});

it('a text is not gone before it has had time to come', async () => {
  const phone = phoneShowing(rows('Start'));
  phone.onInput = () => {
    phone.show(rows('Start', 'Sparkle'), 10);
    phone.show(rows('Loading'), 150);
  };
  expect((await play(phone, 'tap Start\nwait_for Loading gone')).status).toBe('failed');
});

it('a text is not gone because the screen is blank', async () => {
  expect((await play(phoneShowing({}), 'wait_for Shop gone')).error).toMatch('screen is blank');
});

it.each([
  ['Zoom 100%', 'Zo0m 1O0%', null],
  ['Gold 0 left', 'Gold0left', null],
  ['Zoom 100%', 'Zoom 1000%', expect.stringMatching('"Zoom 1000%", lacks that number')],
])('OCR may read %s as %s', async (expected, read, error) => {
  expect((await play(phoneShowing(rows(read)), `tap "${expected}"`)).error).toEqual(error);
});

it('a run ends at its timeout', async () => {
  expect(await play(phoneShowing(rows('A')), 'timeout 5s\nhome\ntap B within 1m')).toMatchObject({
    error: "The run went past its timeout of 5000 ms, having got to 'home'.",
    found: ['task_failure'],
    endedAt: 5000,
  });
});
