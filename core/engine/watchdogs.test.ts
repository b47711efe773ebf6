import { describe, expect, it } from 'vitest';
import { rows } from '../../testing/scripted-phone.ts';
import { phoneShowing, play } from '../../testing/scripted-run.ts';
import { act, see, tap, taskOf, text } from '../../testing/task-parts.ts';

const nodes = {
  Go: tap('Go', { next: ['Done'] }),
  Done: see('Done'),
  Skip: see('Oops'),
  Rescue: see('Oops'),
};

function phoneThatErrs() {
  const phone = phoneShowing(rows('Go'));
  phone.onInput = () => {
    phone.show(rows('Oops', 'Offline'), 100);
    phone.show(rows('Done', 'Oops'), 3000);
  };
  return phone;
}

describe('a watchdog', () => {
  it.each([
    [{ skip_to: 'Skip', fail_task: true }, 'Rescue', 'completed', ['Go', 'Skip']],
    [{ fail_task: true }, 'Rescue', 'failed', ['Go']],
    [{}, 'Rescue', 'completed', ['Go', 'Rescue']],
    [{}, undefined, 'completed', ['Go', 'Done']],
  ])('with %o and on_finding %s', async (fields, on_finding, status, path) => {
    const run = await play(
      phoneThatErrs(),
      taskOf(nodes, { on_finding, watchdogs: [text('Oops', fields)] }),
    );
    expect(run).toMatchObject({ status, path });
    expect(run.findings.filter((finding) => finding.type === 'watchdog')).toMatchObject([
      {
        severity: 'error',
        node: 'Go',
        message: 'The screen shows text "Oops"',
        extra: { expected: 'Oops' },
      },
    ]);
  });

  it('is recorded beside others, where a skip beats a failure', async () => {
    const watchdogs = [
      text('Oops', { fail_task: true }),
      text('Offline', { skip_to: 'Skip', severity: 'info' }),
    ];
    const run = await play(phoneThatErrs(), taskOf(nodes, { watchdogs }));
    expect(run).toMatchObject({ path: ['Go', 'Skip'], counts: { error: 1, info: 1 } });
  });

  it('fails the run when its target never shows', async () => {
    const task = taskOf(
      { ...nodes, Skip: see('Never') },
      { watchdogs: [text('Oops', { skip_to: 'Skip' })] },
    );
    const run = await play(phoneThatErrs(), task);
    expect(run.error).toMatch(/^Bug-skip target 'Skip'/);
    expect(run.inputs).toEqual(['tap 150,120']);
  });

  it('takes effect only after the pause that follows the action', async () => {
    const task = taskOf(
      { ...nodes, Go: tap('Go', { post_delay_ms: 1000 }) },
      { watchdogs: [text('Oops', { fail_task: true })] },
    );
    const run = await play(phoneThatErrs(), task);
    expect(run.error).toMatch(/^Watchdog triggered/);
    expect(run.endedAt).toBe(150 + 1000);
  });

  it('sees what comes between two frames that candidates look at', async () => {
    const phone = phoneShowing(rows('Loading'));
    phone.costMs = { Oops: 100 };
    phone.show(rows('Oops'), 120);
    const task = taskOf({ Done: see('Done') }, { watchdogs: [text('Oops', { fail_task: true })] });
    expect((await play(phone, task)).endedAt).toBe(400);
  });
});

describe('a blank screen', () => {
  const watchdogs = [{ type: 'blank_screen', fail_task: true }];
  const playWith = (scenes, task = taskOf(nodes, { watchdogs }), setUp = () => {}) => {
    const phone = phoneShowing(rows('Go'));
    phone.onInput = () => scenes.forEach(([delay, scene]) => phone.show(scene, delay));
    setUp(phone);
    return play(phone, task);
  };

  it('is no finding as a fade, or as two', async () => {
    const run = await playWith([
      [10, {}],
      [1500, rows('Mid')],
      [1600, {}],
      [3100, rows('Done')],
    ]);
    expect(run).toMatchObject({ status: 'completed', found: [] });
  });

  it('is no finding as two fades with a step between them', async () => {
    const phone = phoneShowing({});
    phone.show(rows('Go'), 1800);
    phone.onInput = () => {
      phone.show({}, 10);
      phone.show(rows('Done'), 600);
    };
    expect((await play(phone, taskOf(nodes, { watchdogs }))).found).toEqual([]);
  });

  it('is a finding once it has lasted', async () => {
    expect(await playWith([[10, {}]])).toMatchObject({
      found: ['watchdog', 'task_failure'],
      endedAt: 2060,
    });
  });

  it('is a finding at a deadline, however short it has been', async () => {
    const run = await playWith(
      [[10, {}]],
      taskOf({ ...nodes, Done: see('Done', { timeout_ms: 300 }) }, { watchdogs }),
    );
    expect(run.error).toMatch(/^Watchdog triggered/);
  });

  it.each([
    [[[10, {}]], 'failed'],
    [
      [
        [10, {}],
        [1800, rows('Done')],
      ],
      'completed',
    ],
  ])('at the end of a run is waited out', async (scenes, status) => {
    expect((await playWith(scenes, taskOf({ Go: tap('Go') }, { watchdogs }))).status).toBe(status);
  });

  it('is not the bug of a game whose window forbids capture', async () => {
    const run = await playWith(
      [
        [10, {}],
        [5000, rows('Done')],
      ],
      undefined,
      (phone) => (phone.isSecure = true),
    );
    expect(run).toMatchObject({
      status: 'completed',
      found: [],
      notices: [{ code: 'secure-window' }],
    });
  });

  it('is not the bug of a game whose phone has gone to sleep', async () => {
    const lockSoon = (phone) => phone.clock.at(100, () => (phone.isLocked = true));
    expect(await playWith([[10, {}]], undefined, lockSoon)).toMatchObject({
      cause: 'device',
      found: ['task_failure'],
    });
  });
});

describe('a crash', () => {
  const crashAfterTap = (details) => {
    const phone = phoneShowing(rows('Go', 'Oops'));
    phone.onInput = () => phone.crash(700, details);
    return phone;
  };

  it('skips to on_finding at once', async () => {
    const run = await play(crashAfterTap(), taskOf(nodes, { on_finding: 'Rescue' }));
    expect(run.steps[1]).toMatchObject({ node: 'Rescue', t: 750 });
    expect(run.findings).toMatchObject([{ type: 'crash', severity: 'critical', node: 'Go' }]);
  });

  it('is only recorded without on_finding, and rules out BACK', async () => {
    const run = await play(crashAfterTap({ type: 'anr' }), taskOf(nodes));
    expect(run).toMatchObject({
      found: ['anr', 'task_failure'],
      inputs: ['tap 150,120'],
      counts: { error: 2 },
    });
  });

  it.each([
    ['the task', { package: 'com.mine' }, {}],
    ['the config', {}, { scene: { game_packages: ['com.mine'] } }],
  ])('of another app than %s names is information', async (_, fields, config) => {
    const run = await play(crashAfterTap(), taskOf(nodes, { ...fields, on_finding: 'Rescue' }), {
      config,
    });
    expect(run.findings[0]).toMatchObject({ type: 'crash', severity: 'info' });
    expect(run.path).toEqual(['Go']);
  });

  it.each([
    ['com.game', 'com.game:push', 'critical'],
    ['com.game', 'com.bank', 'info'],
    ['com.android.launcher3', 'com.game', 'critical'],
    ['com.google.android.permissioncontroller', 'com.game', 'critical'],
    [null, '/system/bin/artd', 'info'],
  ])('with %s in front, of %s is %s', async (inFront, process, severity) => {
    const phone = Object.assign(crashAfterTap({ process }), { inFront });
    expect((await play(phone, taskOf(nodes))).findings[0].severity).toBe(severity);
  });

  it('right after the last input is still recorded, without a skip', async () => {
    const phone = phoneShowing(rows('Oops'));
    phone.onInput = () => phone.crash(300, { type: 'native_crash' });
    const task = taskOf(
      { Last: act('key', { keycode: 66 }), Rescue: see('Oops') },
      { on_finding: 'Rescue' },
    );
    expect(await play(phone, task)).toMatchObject({
      status: 'completed',
      path: ['Last'],
      found: ['native_crash'],
    });
  });

  it('in a loop cannot keep a skip waiting for ever', async () => {
    const phone = phoneShowing(rows('Nothing'));
    for (let crash = 0; crash < 30; crash++) phone.crash(crash * 1000 + 100);
    const run = await play(phone, taskOf(nodes, { on_finding: 'Rescue' }));
    expect(run).toMatchObject({ status: 'failed', endedAt: 10_100 });
  });
});

it('takes a fade for no absence, but reports one that lasts on a picture', async () => {
  const watchdogs = [text('Gold', { inverse: true })];
  const findingsWith = async (between) => {
    const phone = phoneShowing(rows('Go', 'Gold'));
    phone.onInput = () => {
      phone.show(between, 100);
      phone.show(rows('Done', 'Gold'), 1100);
    };
    return (await play(phone, taskOf({ Go: nodes.Go, Done: nodes.Done }, { watchdogs }))).findings;
  };
  expect(await findingsWith(rows())).toEqual([]);
  expect(await findingsWith(rows('Shop'))).toMatchObject([
    { message: 'The screen shows no text "Gold"' },
  ]);
});
