import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { GAME, startSimulator } from '../simulator/testing/running-simulator.ts';
import { stripedPng } from '../testing/authoring.ts';
import { playproof, runArguments, startCli } from '../testing/cli.ts';
import { scratchFolder } from '../testing/scratch.ts';
import { act, NONE, see, TAP, tap, taskOf, text } from '../testing/task-parts.ts';

// What goes wrong for users of similar tools, each staged on the simulator.

const SCREENCAP = { capture: { backend: 'screencap' } };
const BOTH_PATHS = [
  ['scrcpy', {}],
  ['screencap', SCREENCAP],
];
const template = (name, more) => ({ type: 'template', template: name, ...more });
const tick = (more) => ({ recognition: template('checkbox-empty'), action: TAP, ...more });

/** A simulator, and the ways to run a task on it and to see what reached it. */
async function phone(options = '') {
  const { serverPort: adbPort, process: simulator, shell } = await startSimulator(options);
  const start = (task, config) => startCli(runArguments(task, config), { adbPort });
  const events = (name) => simulator.events.filter(({ event }) => event === name);
  return {
    simulator,
    adbPort,
    shell,
    start,
    run: (task, config) => start(task, config).exit,
    inputs: () => events('input'),
    commands: () =>
      events('shell')
        .map(({ command }) => command)
        .join('\n'),
  };
}

describe('recognition', () => {
  it('heeds a threshold as a node, a watchdog, a popup and a command', async () => {
    const { run, adbPort, inputs } = await phone();
    const near = template('checkbox-empty', { scales: [1.03], threshold: 0.99 });
    const task = taskOf(
      {
        Loose: { recognition: { ...near, threshold: 0.7 }, action: NONE, next: ['Strict'] },
        Strict: { recognition: near, action: TAP, timeout_ms: 0 },
      },
      { watchdogs: [near], popups: [{ recognition: near, action: TAP }], back_fallback: false },
    );
    const { json } = await run(task);
    const shown = /scores 0\.[789]\d, needs 0\.99/;
    expect(json).toMatchObject({
      steps: [{ node: 'Loose' }],
      findings: [{ type: 'task_failure', message: expect.stringMatching(shown) }],
    });
    expect(inputs()).toEqual([]);
    const tried = ['call', 'anchor.try', JSON.stringify({ recognition: near })];
    expect((await playproof(tried, { adbPort })).json.miss.reason).toMatch(shown);
  });
});

describe('timing', () => {
  it('taps a slow screen exactly once', async () => {
    const { run, inputs } = await phone('faults=slow-redraw');
    const task = taskOf({
      Tick: tick({ next: ['Ticked'] }),
      Ticked: { recognition: template('accept'), action: NONE },
    });
    const { json } = await run(task);
    expect(json).toMatchObject({ status: 'completed', findings: [] });
    expect(json.steps[1].t - json.steps[0].t).toBeGreaterThanOrEqual(2000);
    expect(inputs()).toMatchObject([{ kind: 'tap' }]);
  });

  it('ends a wait for stillness as a device problem when a capture stalls', async () => {
    const { run } = await phone('faults=screencap-stall');
    const task = taskOf({ Still: act('none', {}, { wait_still: { timeout_ms: 2000 } }) });
    const { json, code } = await run(task, { ...SCREENCAP, adb: { timeout_s: 2 } });
    expect(json).toMatchObject({
      status: 'failed',
      cause: 'device',
      findings: [{ type: 'task_failure' }],
    });
    expect(json.error).toContain('did not answer "screencap" within 2 s');
    expect(code).toBe(3);
  });

  it('still recognises a static screen after 30 s of silence', async () => {
    const { run, commands } = await phone('start=launcher');
    const task = taskOf(
      { Idle: act('wait', { duration_ms: 30_000 }, { next: ['Icon'] }), Icon: see('Lantern Isle') },
      { watchdogs: [{ type: 'blank_screen' }] },
    );
    const { json } = await run(task, { adb: { timeout_s: 5 } });
    expect(json).toMatchObject({ status: 'completed', findings: [], notices: [] });
    expect(commands()).not.toContain('screencap');
  });

  it('stops in the middle of an on_timeout loop, with a report and no more input', async () => {
    const { start, inputs } = await phone('start=launcher');
    const task = taskOf({
      Wait: see('Never', { on_timeout: 'Retry', timeout_ms: 3000 }),
      Retry: act('key', { keycode: 3 }, { next: ['Wait'] }),
    });
    const cli = start(task);
    await cli.said(/✓ .* Retry/);
    cli.pressCtrlC();
    const { json, code } = await cli.exit;

    expect(json).toMatchObject({ status: 'stopped', findings: [{ type: 'timeout_recovery' }] });
    expect(inputs().length).toBeLessThanOrEqual(1);
    expect(existsSync(json.report.report_html_path)).toBe(true);
    expect(code).toBe(130);
  });
});

describe('input', () => {
  const typing = (typed) =>
    taskOf({
      Tick: tick({ next: ['Accept'] }),
      Accept: { recognition: template('accept'), action: TAP, next: ['Field'] },
      Field: tap('Tap to type', { next: ['Type'] }),
      Type: act('input_text', { text: typed }),
    });
  const typedIn = (inputs) => inputs.map((input) => input.text ?? '').join('');

  it.each(BOTH_PATHS)(
    'delivers spaces and shell characters exactly, over %s',
    async (_, config) => {
      const { run, inputs } = await phone();
      const typed = `a  b c & "d" $e 'f' (g); 5%s`;
      expect((await run(typing(typed), config)).json.status).toBe('completed');
      expect(typedIn(inputs())).toBe(typed);
    },
  );

  it('delivers text that is not ASCII whole', async () => {
    const { run, inputs } = await phone();
    expect((await run(typing('勇者 Zoë'))).json.status).toBe('completed');
    expect(typedIn(inputs())).toBe('勇者 Zoë');
  });

  it('refuses that text before typing any, where scrcpy is off', async () => {
    const { run, inputs } = await phone();
    const { json, code } = await run(typing('Zoë 勇者'), SCREENCAP);
    expect(json.error).toMatch(
      /^Action failed at node 'Type': Text that is not plain ASCII needs scrcpy/,
    );
    expect(typedIn(inputs())).toBe('');
    expect(code).toBe(1);
  });

  it.each(BOTH_PATHS)(
    'lands true on a device that is landscape by nature, over %s',
    async (_, config) => {
      const { run, inputs } = await phone('size=1280x720');
      const task = taskOf({
        Near: act('click', { x: 100, y: 100 }, { next: ['Far'] }),
        Far: act('click', { x: 1200, y: 100 }),
      });
      await run(task, config);
      expect(inputs()).toMatchObject([
        { x: 100, y: 100 },
        { x: 1200, y: 100 },
      ]);
    },
  );

  it('keeps taps, ROIs and templates right when the encoder picks its own size', async () => {
    const { run, inputs } = await phone('size=1080x2336,video=888x1920');
    const recognition = template('checkbox-empty', { scales: [1.5], roi: [170, 1210, 320, 1360] });
    const task = taskOf({
      Box: { recognition, action: NONE, next: ['Middle'] },
      Middle: act('click', { x: 540, y: 1168 }),
    });
    const { json } = await run(task);
    const [x, y] = json.steps[0].recognition.center;
    expect(Math.hypot(x - 246, y - 1288)).toBeLessThanOrEqual(2);
    expect(inputs()).toMatchObject([{ kind: 'tap', x: 540, y: 1168 }]);
    expect(json.notices).toEqual([]);
  });

  it.each(BOTH_PATHS)('follows a rotation in the middle of a run, over %s', async (_, config) => {
    const { start, simulator, shell, inputs } = await phone('start=launcher');
    const task = taskOf({
      Upright: see('Lantern Isle', { next: ['Turned'] }),
      Turned: {
        recognition: text('Terms of Service', { roi: [400, 0, 1280, 720] }),
        action: { type: 'click', params: { x: 1200, y: 700 } },
      },
    });
    const cli = start(task, config);
    await cli.said(/✓ .* Upright/);
    await simulator.order({ do: 'rotate', rotation: 1 });
    await shell(`am start -n ${GAME}/.GameActivity`);
    expect((await cli.exit).json.status).toBe('completed');
    expect(inputs()).toMatchObject([{ x: 1200, y: 700 }]);
  });

  it.each(BOTH_PATHS)(
    'blames the security setting when input is refused, over %s',
    async (_, config) => {
      const { run } = await phone('faults=input-denied');
      const { json, code } = await run(taskOf({ Tick: tick() }), config);
      expect(json).toMatchObject({
        status: 'failed',
        cause: 'device',
        findings: [{ type: 'task_failure' }],
      });
      expect(json.error).toContain('"USB debugging (Security settings)"');
      expect(code).toBe(3);
    },
  );
});

describe('the device link', () => {
  const awaitCrash = taskOf(
    {
      Ready: see('Terms of Service', { next: ['Never'] }),
      Never: see('Never', { timeout_ms: 30_000 }),
      Crashed: act('none'),
    },
    { package: GAME, on_finding: 'Crashed' },
  );

  it("reads a foldable's screenshots, from one display", async () => {
    const { run, commands } = await phone('faults=multi-display');
    expect((await run(taskOf({ Tick: tick() }), SCREENCAP)).json.status).toBe('completed');
    expect(new Set(commands().match(/'screencap'.*?(?= 2>)/g))).toEqual(
      new Set([expect.stringMatching(/^'screencap' '-d' '\d+'$/)]),
    );
  });

  it('lists and addresses a serial with a space in it', async () => {
    const serial = 'adb-X1-ab (2)._adb-tls-connect._tcp';
    const { adbPort } = await phone(`serial=${serial}`);
    expect((await playproof(['devices'], { adbPort })).json.devices).toMatchObject([
      { device_id: serial, state: 'device', type: 'wireless' },
    ]);
    const run = await playproof([...runArguments(taskOf({ Tick: tick() })), '--device', serial], {
      adbPort,
    });
    expect(run.json).toMatchObject({ status: 'completed', device: serial });
  });

  it('shows each state of a replugged phone, notes the gap, and records a later crash once', async () => {
    const { start, simulator } = await phone();
    const cli = start(awaitCrash);
    await cli.said(/✓ .* Ready/);
    for (const [state, shown] of [
      ['absent', /is not connected/],
      ['unauthorized', /has not authorised/],
      ['device', /is back/],
    ]) {
      await simulator.order({ do: 'link', state });
      await cli.said(shown);
    }
    await simulator.order({ do: 'crash' });

    expect((await cli.exit).json).toMatchObject({
      status: 'completed',
      findings: [{ type: 'crash', severity: 'critical' }],
      notices: [
        { code: 'device-absent' },
        { code: 'device-unauthorized' },
        { code: 'device-back' },
      ],
    });
  });

  it('skips an empty entry and invalid UTF-8, and still records the crash', async () => {
    const { start, simulator } = await phone();
    const cli = start(awaitCrash);
    await cli.said(/✓ .* Ready/);
    const junk = Buffer.from(
      '\n   1.000   1   1 E         : \n   1.000   1   1 E Tag: \xff\xfe\xc3\n\0\n',
      'latin1',
    );
    await simulator.order({ do: 'log', base64: junk.toString('base64') });
    await simulator.order({ do: 'crash' });
    expect((await cli.exit).json.findings).toMatchObject([{ type: 'crash' }]);
  });
});

describe('files and paths', () => {
  it('keeps odd names out of paths and in the report, and tells four misses apart', async () => {
    const serial = '127.0.0.1:5555';
    const names = ['shop / buy', '商店:购买?'];
    const sought = (name, more) => ({
      recognition: template(name, more),
      action: NONE,
      timeout_ms: 0,
    });
    const task = taskOf(
      {
        [names[0]]: act('none', {}, { finding: 'First', next: [names[1]] }),
        [names[1]]: act(
          'none',
          {},
          { finding: 'Second', next: ['Unseen', 'Gone', 'Empty', 'Beyond'] },
        ),
        Unseen: sought('unseen'),
        Gone: sought('gone'),
        Empty: sought('empty'),
        Beyond: sought('unseen', { roi: [900, 100, 1200, 300] }),
      },
      { back_fallback: false },
    );
    const art = { 'art/unseen.png': await stripedPng(), 'art/empty.png': '' };
    const args = runArguments(task, { templates: { dir: 'art' } }, art);
    const device = ['--device', `sim:start=launcher,serial=${serial}`];
    const { json, stderr } = await playproof([...args, ...device, '--export', scratchFolder()]);

    const beforeRun = stderr.slice(0, stderr.indexOf(names[0]));
    expect(beforeRun).toMatch(/node "Gone": There is no template "gone"/);
    expect(beforeRun).toMatch(/node "Empty": .*empty\.png is empty \(0 bytes\)/);
    expect(beforeRun).not.toContain('Unseen');
    expect(json.error).toMatch(/'Unseen'[^']*"unseen" not found: the best place scores/);
    expect(json.error).toMatch(/Beyond.*\[900, 100, 1200, 300\] covers nothing of the 720×1280/);

    const { run_dir, export_path, report_html_path } = json.report;
    const shots = json.findings.slice(0, 2).map(({ evidence }) => evidence.screenshot);
    expect(new Set(shots.filter(existsSync)).size).toBe(2);
    expect(shots.map(dirname)).toEqual([run_dir, run_dir]);
    for (const path of [...shots, dirname(run_dir), export_path]) {
      expect(basename(path)).not.toMatch(/[<>:"|?*]/);
    }
    const page = readFileSync(report_html_path, 'utf8');
    for (const shown of [...names, serial]) expect(page).toContain(shown);
    expect(JSON.parse(readFileSync(join(run_dir, 'report.json'), 'utf8')).device).toBe(serial);
  });
});

describe('the UI dump', () => {
  const icon = { type: 'ui_text', expected: 'Lantern Isle' };

  it('finds and taps a control', async () => {
    const { run } = await phone('start=launcher');
    const task = taskOf({
      Icon: { recognition: icon, action: TAP, next: ['Game'] },
      Game: see('Terms of Service'),
    });
    expect((await run(task)).json.steps).toMatchObject([
      { recognition: { channel: 'ui_text', score: 1 } },
      { node: 'Game' },
    ]);
  });

  it('that fails is never read from an older file, and pixels keep working', async () => {
    const { run, shell, simulator } = await phone('start=launcher');
    await shell('uiautomator dump');
    await simulator.order({ do: 'fault', name: 'dump-fails', on: true });
    const recognition = { type: 'or', any_of: [icon, text('Lantern Isle')] };
    const { json } = await run(taskOf({ Icon: { recognition, action: NONE } }));
    expect(json.steps[0].recognition.sub_channel).toBe('ocr');
    expect(json.notices[0].message).toContain('could not get idle state');
  });
});
