import { describe, expect, it } from 'vitest';
import { rows } from '../../testing/scripted-phone.ts';
import { phoneShowing, play } from '../../testing/scripted-run.ts';
import { ALWAYS, see, tap, taskOf } from '../../testing/task-parts.ts';

const launch = (params) => ({
  recognition: ALWAYS,
  action: { type: 'custom', name: 'launch_app', params },
  next: ['Done'],
});

/** `first`, and then a wait for "Done", which shows at `doneAt`. A finding skips to Rescue. */
function playUntilDone(phone, { first = tap('Go', { next: ['Done'] }), doneAt = 5000, config }) {
  phone.show(rows('Done'), doneAt);
  const nodes = { First: first, Done: see('Done', { timeout_ms: 30_000 }), Rescue: see('Done') };
  return play(phone, taskOf(nodes, { package: 'com.game', on_finding: 'Rescue' }), { config });
}

function phoneDyingAt(time, nextPid = null) {
  const phone = phoneShowing(rows('Go'));
  phone.clock.at(time, () => (phone.pid = nextPid));
  return phone;
}

const UNDISTURBED = { found: [], path: ['First', 'Done'] };

describe('a silent death', () => {
  it.each([null, 43])('is one finding, and skips, where the next pid is %s', async (nextPid) => {
    const phone = phoneDyingAt(1500, nextPid);
    phone.obituary = ["12-25 10:00:00.000 9 9 I lmkd: Kill 'com.game' (42) to free 900kB"];
    const run = await playUntilDone(phone, {});
    expect(run).toMatchObject({ found: ['process_died'], path: ['First', 'Rescue'] });
    expect(run.findings[0]).toMatchObject({
      severity: 'critical',
      extra: { pid: 42, process: 'com.game', cause: "Kill 'com.game' (42) to free 900kB" },
    });
  });

  it('is found when it comes after the last poll', async () => {
    const run = await playUntilDone(phoneDyingAt(5100), { doneAt: 5200 });
    expect(run).toMatchObject({ found: ['process_died'], path: ['First', 'Done'] });
  });

  it('does not double a logged crash', async () => {
    const phone = phoneDyingAt(1500);
    phone.crash(1400);
    phone.obituary = 'reported';
    expect((await playUntilDone(phone, {})).found).toEqual(['crash']);
  });

  it('is not hidden by a restart that follows it', async () => {
    const phone = phoneDyingAt(1100);
    phone.show(rows('Done'), 1200);
    const restart = launch({ package: 'com.game', force_stop: true });
    const nodes = { A: see('Done', { next: ['Restart'] }), Restart: restart, Done: see('Done') };
    expect((await play(phone, taskOf(nodes))).found).toEqual(['process_died']);
  });
});

describe('an end that is no bug', () => {
  function restarting(app) {
    const phone = phoneShowing(rows('Go'));
    phone.onInput = (what) => (phone.pid = what.startsWith('stop') ? null : 43);
    return { phone, first: launch({ package: app, force_stop: true }) };
  }

  it("is the task's own restart", async () => {
    const { phone, first } = restarting('com.game');
    expect(await playUntilDone(phone, { first })).toMatchObject(UNDISTURBED);
  });

  it('excuses neither the process after the restart, nor one during that of another app', async () => {
    const own = restarting('com.game');
    own.phone.clock.at(3500, () => (own.phone.pid = null));
    expect((await playUntilDone(own.phone, own)).findings).toMatchObject([{ extra: { pid: 43 } }]);

    const other = restarting('com.other');
    expect((await playUntilDone(other.phone, other)).found).toEqual(['process_died']);
  });

  it('follows the BACK fallback', async () => {
    const phone = phoneShowing({ Advert: [0, 0, 1000, 1000] });
    phone.onInput = () => {
      phone.pid = null;
      phone.show(rows('Done'));
    };
    const run = await play(phone, taskOf({ Done: see('Done') }, { package: 'com.game' }));
    expect(run).toMatchObject({ status: 'completed', found: ['unknown_popup_backoff'] });
  });

  it('follows a node that may exit, for ten seconds', async () => {
    const options = { first: tap('Go', { may_exit: true, next: ['Done'] }), doneAt: 15_000 };
    expect(await playUntilDone(phoneDyingAt(8500), options)).toMatchObject(UNDISTURBED);
    expect((await playUntilDone(phoneDyingAt(11_500), options)).found).toEqual(['process_died']);
  });

  it('follows a node that may exit, however long its action takes', async () => {
    const action = { type: 'key', params: { keycode: 4, repeat: 2, repeat_delay_ms: 12_000 } };
    const first = { recognition: ALWAYS, action, may_exit: true, next: ['Done'] };
    const run = await playUntilDone(phoneDyingAt(12_500), { first, doneAt: 15_000 });
    expect(run).toMatchObject(UNDISTURBED);
  });

  it('came while the link was down, unlike one after it was back', async () => {
    const [during, after] = [phoneDyingAt(1500), phoneDyingAt(3500)];
    for (const phone of [during, after]) phone.clock.at(1400, () => (phone.link.downtimeMs = 300));
    expect(await playUntilDone(during, {})).toMatchObject(UNDISTURBED);
    expect((await playUntilDone(after, {})).found).toEqual(['process_died']);
  });

  it('is that of a cached app', async () => {
    const phone = phoneDyingAt(1500);
    phone.obituary = ['I ActivityManager: Process com.game (pid 42) has died: cch+5 CEM'];
    expect(await playUntilDone(phone, {})).toMatchObject(UNDISTURBED);
  });
});

describe("a game engine's exception", () => {
  function phoneThrowing(details = {}) {
    const phone = phoneShowing(rows('Go'));
    const cause = 'NullReferenceException: no object';
    const frames = ['AdSdk.Show ()'];
    const exception = { type: 'engine_exception', process: null, headline: cause, cause, frames };
    phone.crash(1500, { ...exception, ...details });
    return phone;
  }

  it('is an error, and the run goes on', async () => {
    expect(await playUntilDone(phoneThrowing(), {})).toMatchObject({
      path: ['First', 'Done'],
      findings: [{ type: 'engine_exception', severity: 'error', extra: { process: 'com.game' } }],
    });
  });

  it("is only noted where it is another process's", async () => {
    const { findings } = await playUntilDone(phoneThrowing({ pid: 7 }), {});
    const message = 'In another process (pid 7): NullReferenceException: no object';
    expect(findings).toMatchObject([{ severity: 'info', message }]);
  });

  it.each([
    ['its cause', 'NullReference', {}, []],
    ['a frame', 'AdSdk.', {}, []],
    ['something else', 'Timeout', {}, ['engine_exception']],
    ['a crash', 'NullReference', { type: 'crash', process: 'com.game' }, ['crash']],
  ])('heeds an ignore_exceptions that names %s', async (_, part, details, found) => {
    const config = { findings: { ignore_exceptions: [part] } };
    expect((await playUntilDone(phoneThrowing(details), { config })).found).toEqual(found);
  });
});
