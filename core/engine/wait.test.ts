import { describe, expect, it } from 'vitest';
import { rows } from '../../testing/scripted-phone.ts';
import { phoneShowing, play } from '../../testing/scripted-run.ts';
import { act, ALWAYS, NONE, see, TAP, tap, taskOf, text } from '../../testing/task-parts.ts';
import { PlayproofError } from '../base/errors.ts';
import { sleep } from '../base/waiting.ts';

describe('choosing among candidates', () => {
  it('takes the first in the list of those that show', async () => {
    const task = taskOf({
      A: see('A', { next: ['X', 'C', 'B'] }),
      X: see('X'),
      B: see('B'),
      C: see('C'),
    });
    const run = await play(phoneShowing(rows('A', 'B', 'C')), task);
    expect(run).toMatchObject({ status: 'completed', path: ['A', 'C'], found: [], error: null });
  });

  it('wakes on the frame that shows it, not on the poll interval', async () => {
    const phone = phoneShowing(rows('Loading'));
    phone.show(rows('Play'), 1234);
    const run = await play(phone, taskOf({ Play: see('Play') }));
    expect(run.steps[0].t).toBe(1234);
  });

  it('waits for the longest timeout among them', async () => {
    const task = taskOf(
      {
        A: see('A', { next: ['B', 'C'] }),
        B: see('B', { timeout_ms: 100 }),
        C: see('C', { timeout_ms: 7000 }),
      },
      { back_fallback: false },
    );
    const run = await play(phoneShowing(rows('A')), task);
    expect(run.endedAt).toBe(7000);
    expect(run.error).toMatch(/^Recognition timeout after node 'A': 'B' .*nearest, "A".* 'C' /);
  });

  it('looks once at a timeout of 0', async () => {
    const run = await play(phoneShowing(rows('A')), taskOf({ A: see('A', { timeout_ms: 0 }) }));
    expect(run.status).toBe('completed');
  });

  it('does not count time without a link', async () => {
    const phone = phoneShowing(rows('Loading'));
    phone.clock.at(500, () => (phone.link.downtimeMs = 5000));
    phone.show(rows('Play'), 5900);
    const run = await play(phone, taskOf({ Play: see('Play', { timeout_ms: 1000 }) }));
    expect(run).toMatchObject({ status: 'completed', found: [] });
  });

  it('keeps looking for candidates while a slow watchdog rests', async () => {
    const phone = phoneShowing(rows('Loading'));
    phone.costMs = { Error: 400 };
    for (let frame = 1; frame < 15; frame++) phone.show(rows(`Loading ${frame}`), frame * 33);
    phone.show(rows('Toast'), 600);
    phone.show(rows('Gone'), 700);
    const run = await play(phone, taskOf({ Toast: see('Toast') }, { watchdogs: [text('Error')] }));
    expect(run.steps[0].t).toBe(600);
  });
});

describe('combinations', () => {
  it('gives the chosen member of an "and", with all the hits', async () => {
    const recognition = { type: 'and', all_of: [text('A'), text('B')], box_index: 1 };
    const run = await play(
      phoneShowing(rows('A', 'B')),
      taskOf({ N: { recognition, action: TAP } }),
    );
    expect(run.inputs).toEqual(['tap 150,220']);
    expect(run.steps[0].recognition).toMatchObject({
      channel: 'and',
      sub_channel: 'ocr',
      sub_index: 1,
      sub_hits: [{ text: 'A' }, { text: 'B' }],
    });
  });

  it('misses an "and" that lacks a member, and takes the first hit of an "or"', async () => {
    const both = { type: 'and', all_of: [text('A'), text('X')] };
    const recognition = { type: 'or', any_of: [both, text('B'), text('A')] };
    const run = await play(
      phoneShowing(rows('A', 'B')),
      taskOf({ N: { recognition, action: NONE } }),
    );
    expect(run.steps[0].recognition).toMatchObject({ channel: 'or', sub_index: 1, text: 'B' });
  });

  it('goes on with pixels when the UI dump fails, and says so once', async () => {
    const phone = phoneShowing(rows('Loading'));
    phone.dumpXml = () => Promise.reject(new PlayproofError('dump-failed', 'The UI dump failed.'));
    phone.show(rows('Play'), 3500);
    const recognition = {
      type: 'or',
      any_of: [{ type: 'ui_text', expected: 'Play' }, text('Play')],
    };
    const run = await play(phone, taskOf({ N: { recognition, action: NONE } }));
    expect(run.status).toBe('completed');
    expect(run.notices.map((notice) => notice.code)).toEqual(['dump-failed']);
  });
});

describe('after an input', () => {
  it('never judges by the frame from before it', async () => {
    const phone = phoneShowing(rows('Go', 'Stale'));
    phone.onInput = () => phone.show(rows('Fresh'), 300);
    const task = taskOf({
      Go: tap('Go', { next: ['Stale', 'Fresh'] }),
      Stale: see('Stale'),
      Fresh: see('Fresh'),
    });
    expect((await play(phone, task)).path).toEqual(['Go', 'Fresh']);
  });

  it('takes the last frame once the grace has passed in silence', async () => {
    const task = taskOf({ Go: tap('Go', { next: ['Same'] }), Same: see('Same') });
    const run = await play(phoneShowing(rows('Go', 'Same')), task);
    expect(run.steps[1].t).toBe(50 + 500);
  });

  it('does not take the button just tapped for its successor while the phone is late', async () => {
    const phone = phoneShowing(rows('Claim', 'Close'));
    phone.onInput = () => {
      phone.show(rows('Claim', 'Close', 'Sparkle'), 20);
      phone.show(rows('Done'), 400);
    };
    const task = taskOf({
      Claim: tap('Claim', { next: ['Claim', 'Close', 'Done'] }),
      Close: tap('Close'),
      Done: see('Done'),
    });
    expect(await play(phone, task)).toMatchObject({
      path: ['Claim', 'Done'],
      inputs: ['tap 150,120'],
    });
  });

  it('does not take that button for a new one because it looks pressed', async () => {
    const phone = phoneShowing(rows('Buy'));
    phone.onInput = () => {
      phone.show({ ...rows('Buy'), Tint: rows('Buy').Buy }, 20);
      phone.show(rows('Done'), 400);
    };
    const task = taskOf({ Buy: tap('Buy', { next: ['Done', 'Buy'] }), Done: see('Done') });
    expect((await play(phone, task)).inputs).toEqual(['tap 150,120']);
  });

  it('takes a tinted button at once where the rest of the screen has changed too', async () => {
    const phone = phoneShowing(rows('Next'));
    const scene = { Page: [0, 0, 1000, 1000], ...rows('Next'), Tint: rows('Next').Next };
    phone.onInput = () => phone.show(scene, 20);
    await play(phone, taskOf({ One: tap('Next', { next: ['Two'] }), Two: tap('Next') }));
    expect(phone.sent.map((input) => input.at)).toEqual([0, 170]);
  });

  it.each([[['Never']], [[]]])(
    'blames a link that dropped after it, with next %j',
    async (next) => {
      const phone = phoneShowing(rows('Go'));
      phone.clock.at(80, () => (phone.link.downtimeMs = 900));
      const run = await play(phone, taskOf({ Go: tap('Go', { next }), Never: see('Never') }));
      expect(run).toMatchObject({
        cause: 'device',
        found: ['task_failure'],
        inputs: ['tap 150,120'],
      });
    },
  );

  it('takes that button again after the grace, even past a short timeout', async () => {
    const phone = phoneShowing(rows('Next'));
    phone.onInput = () => phone.show(rows('Next', 'Page 2'), 20);
    const task = taskOf({
      One: tap('Next', { next: ['Two'] }),
      Two: tap('Next', { timeout_ms: 0 }),
    });
    await play(phone, task);
    expect(phone.sent.map((input) => input.at)).toEqual([0, 550]);
  });

  it('taps once on a screen that takes two seconds to answer', async () => {
    const phone = phoneShowing(rows('Off'));
    phone.onInput = () => phone.show(rows('On'), 2000);
    const run = await play(phone, taskOf({ Off: tap('Off', { next: ['On'] }), On: see('On') }));
    expect(run).toMatchObject({ status: 'completed', inputs: ['tap 150,120'] });
  });
});

describe('a moving target', () => {
  const at = (x) => ({ Go: [x, 100, x + 100, 140] });

  it('is tapped where it comes to rest', async () => {
    const phone = phoneShowing(rows('Loading'));
    for (let frame = 0; frame <= 10; frame++) phone.show(at(frame * 50), 10 + frame * 33);
    expect((await play(phone, taskOf({ Go: tap('Go') }))).inputs).toEqual(['tap 550,120']);
  });

  it('is tapped at its latest place when it never rests', async () => {
    const phone = phoneShowing(rows('Loading'));
    for (let frame = 0; frame <= 80; frame++) phone.show(at(frame * 10), frame * 50);
    await play(phone, taskOf({ Go: tap('Go') }));
    expect(phone.sent).toEqual([{ what: 'tap 350,120', at: 1500 }]);
  });

  it('is not tapped while it fades in, also on a slow stream', async () => {
    const phone = phoneShowing(rows('Loading'));
    phone.show(rows('Cantinve'), 10);
    phone.show(rows('Continue'), 210);
    const recognition = text('Continue', { match: 'fuzzy', threshold: 0.72 });
    const run = await play(phone, taskOf({ Go: { recognition, action: TAP } }));
    expect(run.steps).toMatchObject([{ t: 210, recognition: { score: 1 } }]);
  });

  it('is not tapped once it has vanished, and the wait goes on', async () => {
    const phone = phoneShowing(rows('Loading'));
    phone.show(rows('Go'), 10);
    phone.show(rows('Pay'), 60);
    phone.show(rows('Pay', 'Go'), 3000);
    const run = await play(phone, taskOf({ Go: tap('Go', { finding: 'Seen' }) }));
    expect(run).toMatchObject({ path: ['Go'], inputs: ['tap 150,220'], found: ['anomaly_node'] });
  });
});

describe('popups', () => {
  const popups = [{ name: 'Gift', recognition: text('OK'), confirm: text('Gift'), action: TAP }];

  it('are dismissed without a finding, and the deadline starts again', async () => {
    const phone = phoneShowing(rows('Loading'));
    phone.show(rows('OK', 'Gift'), 800);
    phone.onInput = () => phone.show(rows('Lobby'), 1000);
    const run = await play(
      phone,
      taskOf({ Lobby: see('Lobby', { timeout_ms: 1000 }) }, { popups }),
    );
    expect(run).toMatchObject({ status: 'completed', found: [], popups_dismissed: ['Gift'] });
    expect(run.node_stats.Lobby).toMatchObject({ popup_assisted_hits: 1, direct_hits: 0 });
  });

  it('are left alone without their confirmation', async () => {
    const task = taskOf({ Lobby: see('Lobby') }, { popups, back_fallback: false });
    expect((await play(phoneShowing(rows('OK', 'Delete account?')), task)).inputs).toEqual([]);
  });

  it('are not tried twice on an unchanged screen', async () => {
    const task = taskOf({ Lobby: see('Lobby') }, { popups, back_fallback: false });
    expect((await play(phoneShowing(rows('OK', 'Gift')), task)).popups_dismissed).toEqual(['Gift']);
  });

  it('are tapped once when slow to close over a game that keeps moving', async () => {
    const phone = phoneShowing(rows('OK', 'Gift'));
    for (let at = 0; at < 2000; at += 100) {
      phone.show({ ...rows('OK', 'Gift'), Art: [at / 4, 500, at / 4 + 300, 900] }, at);
    }
    phone.show(rows('Lobby'), 2000);
    expect((await play(phone, taskOf({ Lobby: see('Lobby') }, { popups }))).inputs).toHaveLength(1);
  });

  it('are left alone when another dialog takes their place before the tap', async () => {
    const phone = phoneShowing(rows('Loading'));
    phone.show(rows('OK', 'Gift'), 10);
    phone.show(rows('OK', 'Buy gems?'), 60);
    const task = taskOf({ Lobby: see('Lobby') }, { popups, back_fallback: false });
    expect((await play(phone, task)).inputs).toEqual([]);
  });

  it('are dismissed four times at most in one wait', async () => {
    const phone = phoneShowing(rows('OK', 'Gift'));
    phone.onInput = () => {
      const left = (phone.sent.length % 2) * 300;
      phone.show({ ...rows('OK', 'Gift'), Art: [left, 500, left + 300, 900] }, 10);
    };
    const run = await play(
      phone,
      taskOf({ Lobby: see('Lobby') }, { popups, back_fallback: false }),
    );
    expect(run.popups_dismissed).toHaveLength(4);
  });
});

describe('a timeout', () => {
  const advert = { Advert: [0, 0, 1000, 1000] };

  it('follows on_timeout, with a finding and without BACK', async () => {
    const task = taskOf({ A: see('A', { on_timeout: 'R' }), R: see('R') });
    const run = await play(phoneShowing(rows('R')), task);
    expect(run).toMatchObject({ status: 'completed', path: ['R'], inputs: [] });
    expect(run.findings).toMatchObject([
      { seq: 1, type: 'timeout_recovery', severity: 'warning', node: 'A' },
    ]);
    expect(run.node_stats).toMatchObject({ A: { timeout_recoveries: 1 }, R: { recovery_hits: 1 } });
  });

  it('follows no further on_timeout from a recovery', async () => {
    const task = taskOf({
      A: see('A', { on_timeout: 'R' }),
      R: see('R', { on_timeout: 'Z' }),
      Z: see('Z'),
    });
    const run = await play(phoneShowing(rows('Z')), task);
    expect(run).toMatchObject({ status: 'failed', inputs: [], endedAt: 20_000 });
    expect(run.error).toMatch(/^Recognition timeout on entry node 'A'/);
  });

  it('presses BACK, and waits again if the screen changed', async () => {
    const phone = phoneShowing(advert);
    phone.onInput = () => phone.show(rows('A'), 100);
    const run = await play(phone, taskOf({ A: see('A') }));
    expect(run).toMatchObject({
      status: 'completed',
      inputs: ['key 4'],
      found: ['unknown_popup_backoff'],
    });
    expect(run.findings[0].extra).toEqual({ candidates: ['A'] });
    expect(run.node_stats.A.back_assisted_hits).toBe(1);
  });

  it('fails at once when BACK changed nothing', async () => {
    const run = await play(phoneShowing(advert), taskOf({ A: see('A') }));
    expect(run).toMatchObject({
      endedAt: 10_500,
      found: ['unknown_popup_backoff', 'task_failure'],
    });
  });

  it('does not press BACK on a screen that came right while the phone was being checked', async () => {
    const phone = phoneShowing(advert);
    phone.screen.assertUsable = (signal) => sleep(phone.clock, 800, signal);
    phone.show(rows('A'), 10_200);
    expect(await play(phone, taskOf({ A: see('A') }))).toMatchObject({
      path: ['A'],
      found: [],
      inputs: [],
    });
  });

  it('blames a window that forbids capture, and presses nothing blindly', async () => {
    const phone = Object.assign(phoneShowing({}), { isSecure: true });
    expect(await play(phone, taskOf({ A: see('A') }))).toMatchObject({
      cause: 'device',
      inputs: [],
    });
  });

  it('presses BACK only once', async () => {
    const phone = phoneShowing(advert);
    phone.onInput = () => phone.show(rows('Elsewhere'), 100);
    expect(await play(phone, taskOf({ A: see('A') }))).toMatchObject({
      status: 'failed',
      inputs: ['key 4'],
    });
  });

  it('says when the anchor is outside its ROI, and does not tap it there', async () => {
    const node = { recognition: text('Go', { roi: [500, 500, 900, 900] }), action: TAP };
    const run = await play(
      phoneShowing(rows('Go')),
      taskOf({ Go: node }, { back_fallback: false }),
    );
    expect(run.inputs).toEqual([]);
    expect(run.error).toContain(
      'matches outside its ROI [500, 500, 900, 900], at [100, 100, 200, 140]',
    );
  });

  it('blames a phone that has locked itself, not the game', async () => {
    const phone = phoneShowing(rows('Loading'));
    phone.clock.at(100, () => (phone.isLocked = true));
    const run = await play(phone, taskOf({ A: see('A') }));
    expect(run).toMatchObject({ cause: 'device', found: ['task_failure'], inputs: [] });
  });

  it('marks an anchor that keeps timing out, once', async () => {
    const task = taskOf(
      { A: see('A', { on_timeout: 'R' }), R: { recognition: ALWAYS, action: NONE, next: ['A'] } },
      { max_steps: 2 },
    );
    const run = await play(phoneShowing(rows('B')), task);
    expect(run.found.slice(2)).toEqual(['timeout_recovery', 'anchor_rot_suspect', 'task_failure']);
  });

  it('is reported as it nears, once an interval', async () => {
    const phone = phoneShowing(rows('B'));
    for (let frame = 0; frame < 90; frame++) phone.show(rows('B'), frame * 33);
    const task = taskOf({ W: act('none', {}, { next: ['A'] }), A: see('A', { timeout_ms: 3500 }) });
    const { events, node_stats } = await play(phone, task);
    expect(events.filter((event) => event.event === 'miss')).toHaveLength(3);
    expect(node_stats.A.poll_rounds).toBeGreaterThan(89);
  });
});

it('does not tap a later candidate where an earlier one shows while it settles', async () => {
  const phone = phoneShowing({});
  phone.show(rows('Accept'), 100);
  phone.show(rows('Accept', 'Tick'), 150);
  const task = taskOf({
    Start: { recognition: { type: 'always' }, action: { type: 'none' }, next: ['Tick', 'Accept'] },
    Tick: tap('Tick'),
    Accept: tap('Accept'),
  });
  expect((await play(phone, task)).path).toEqual(['Start', 'Tick']);
});
