import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { GAME, startSimulator } from '../simulator/testing/running-simulator.ts';
import { playproof, runArguments, startCli } from '../testing/cli.ts';
import { pageOf, toCanvas } from '../testing/drawing.ts';
import { scratchFolder } from '../testing/scratch.ts';
import { act, see, TAP, taskOf, text } from '../testing/task-parts.ts';

const idle = taskOf({ Idle: act('none') });

/** One message with no stack trace, and the same as JSON. */
function refusal({ code, stderr, json }) {
  expect(stderr).not.toMatch(/\n\s+at /);
  expect(json).toMatchObject({ ok: false, error: stderr.trim() });
  return [code, stderr.trim()];
}

describe('bad input', () => {
  it.each([
    [['run', 'smok'], /no task "smok" in .*Did you mean "smoke"\?/],
    [['run', 'no/such.json'], /There is no file .*such\.json/],
    [['run', 'smoke', '--project', 'nowhere'], /There is no folder .*nowhere/],
    [
      ['run', 'smoke', '--start-after', 'Loby'],
      /Unknown start_after node 'Loby'. Did you mean "Lobby"\?/,
    ],
    [['run', 'smoke', '--param', 'nmae=x'], /no parameter "nmae". Did you mean "name"\?/],
    [['run', 'smoke', '--fail-on', 'bad'], /Allowed choices are info, warning/],
    [['run', 'smoke', '--device', 'sim:bugs=crush'], /crush.*native-crash/],
    [['run', 'smoke', '--junit', 'package.json/junit.xml'], /Cannot write .*package\.json/],
    [['run', 'smoke', '--device', 'sim', '--out', 'package.json'], /Cannot write .*package\.json/],
    [['run'], /missing required argument 'task'/],
    [['rnu'], /no command or folder "rnu"/],
    [['recognize', '--cases', 'nope.json'], /nope\.json does not exist/],
    [['call', 'device.tpa'], /Did you mean "device.tap"\?/],
    [['call', 'device.tap', '{"x": 1, "yy": 2}'], /"y" is missing/],
    [['call', 'device.tap', '{x: 1}'], /one JSON object/],
  ])('%j exits with 2', async (args, message) => {
    expect(refusal(await playproof(args))).toEqual([2, expect.stringMatching(message)]);
  });

  it.each([
    [
      '{\n  "entry": "A"\n  "nodes": {}\n}',
      /task\.json:3:3: error: Not valid JSON: a comma is missing/,
    ],
    [
      taskOf({ Shop: see('A', { next: ['Shopp'] }) }),
      /task\.json:\d+:\d+: .*"Shopp", which is no node/,
    ],
  ])('a broken task exits with 2 before any device is looked for', async (task, message) => {
    expect(refusal(await playproof(runArguments(task)))).toEqual([
      2,
      expect.stringMatching(message),
    ]);
  });

  it('a broken config names its line', async () => {
    const args = runArguments(idle, {}, { 'config.yaml': 'engine:\n  max_steps: many\n' });
    expect(refusal(await playproof(args))).toEqual([
      2,
      expect.stringMatching(/config\.yaml:2:14: error/),
    ]);
  });

  it('a missing template is a warning before the run, and the reason that it fails', async () => {
    const node = {
      recognition: { type: 'template', template: 'gaer' },
      action: TAP,
      timeout_ms: 0,
    };
    const run = await playproof([...runArguments(taskOf({ Gear: node })), '--device', 'sim']);
    expect(run.stderr).toMatch(
      /^\S.*warning: node "Gear": There is no template "gaer".*Did you mean "gear"\?/,
    );
    expect(run.json.error).toContain('There is no template "gaer"');
    expect(run.json.findings).toMatchObject([{ type: 'task_failure' }]);
    expect(run.code).toBe(1);
  });
});

describe('no usable device', () => {
  it('without adb', async () => {
    expect(refusal(await playproof(['run', 'smoke']))).toEqual([
      3,
      expect.stringContaining('There is no adb'),
    ]);
  });

  it.each([
    ['absent', [], /^No device is connected/],
    ['device', ['--device', 'other'], /^other is not connected.*Connected: "sim-0001"/],
    ['unauthorized', [], /accept the USB debugging prompt/],
    ['offline', [], /is offline/],
  ])('when the phone is %s %j', async (state, flags, message) => {
    const { serverPort: adbPort, process: simulator } = await startSimulator();
    await simulator.order({ do: 'link', state });
    const run = await playproof(['run', 'smoke', ...flags], { adbPort });
    expect(refusal(run)).toEqual([3, expect.stringMatching(message)]);
  });

  it('when it is locked, which gets nothing but the wake key', async () => {
    const { serverPort: adbPort, process: simulator } = await startSimulator('faults=locked');
    const run = await playproof(['run', 'smoke'], { adbPort });
    expect(run.json.error).toContain('phone is locked; unlock it and retry');
    expect(await simulator.inputs(1)).toMatchObject([{ keycode: 224 }]);
    expect(run.code).toBe(3);
  });

  it('when the cable is pulled, which still leaves a report and blames no game', async () => {
    const task = taskOf({
      Key: act('key', { keycode: 66 }, { next: ['Never'] }),
      Never: see('Never'),
    });
    const args = runArguments(task, { adb: { reconnect_s: 1 } });
    const { json, code } = await playproof([...args, '--device', 'sim:faults=disconnect']);
    expect(JSON.parse(readFileSync(json.report.report_path, 'utf8'))).toMatchObject({
      status: 'failed',
      cause: 'device',
      error: expect.stringContaining('was lost'),
      findings: [{ type: 'task_failure', evidence: { screenshot: '01_task_failure.png' } }],
    });
    expect(code).toBe(3);
  });

  it('when another process runs on it, until that one dies', async () => {
    const { serverPort: adbPort } = await startSimulator();
    const holder = startCli(
      runArguments(taskOf({ Hold: act('none', {}, { post_delay_ms: 60_000 }) })),
      {
        adbPort,
      },
    );
    await holder.said(/✓ .* Hold/);

    const busy = `sim-0001 is busy with a run of "task" (process ${holder.child.pid})`;
    expect(refusal(await playproof(runArguments(idle), { adbPort }))).toEqual([
      3,
      expect.stringContaining(busy),
    ]);
    expect((await playproof(['call', 'device.key', '{"keycode": 4}'], { adbPort })).code).toBe(3);
    expect((await playproof(['call', 'device.screenshot'], { adbPort })).code).toBe(0);

    holder.child.kill('SIGKILL');
    await holder.exit;
    expect((await playproof(runArguments(idle), { adbPort })).code).toBe(0);
  });
});

describe('run', () => {
  it.each([
    [[], 0, 'failures="0"'],
    [['--fail-on', 'warning'], 1, 'failures="1"'],
  ])('with a warning and %j exits with %i, as its JUnit says', async (flags, code, failures) => {
    const junit = join(scratchFolder(), 'junit.xml');
    const args = runArguments(taskOf({ Odd: act('none', {}, { finding: '1 < 2' }) }));
    const run = await playproof([...args, '--device', 'sim', '--junit', junit, ...flags]);
    expect(run).toMatchObject({ code, json: { ok: true } });
    expect(readFileSync(junit, 'utf8')).toContain(failures);
    expect(readFileSync(junit, 'utf8')).toContain('1 &lt; 2');
    expect(readdirSync(args.at(-1)).sort()).toEqual(['config.yaml', 'task_definitions']);
  });
});

describe('check', () => {
  it('finds no error in the demo tasks', async () => {
    const { code, json } = await playproof(['check']);
    expect(json.problems.filter((problem) => !/^W\d/.test(problem.code))).toEqual([]);
    expect(json.checked).toContain('smoke');
    expect(code).toBe(0);
  });

  it('gives each problem its place', async () => {
    const project = runArguments(taskOf({ A: see('A', { next: ['B'] }) })).at(-1);
    const { code, json } = await playproof(['check', 'task', 'gone', '--project', project]);
    expect(json.problems).toMatchObject([
      {
        severity: 'error',
        code: 'unknown-node',
        file: join(project, 'task_definitions', 'task.json'),
        line: 14,
      },
      { severity: 'error', code: 'not-found' },
    ]);
    expect(code).toBe(2);
  });
});

describe('recognize', () => {
  it.each([
    [{}, 0],
    [{ hit: true, center: [140, 88], within: 15 }, 0],
    [{ hit: true, center: [600, 88], within: 15 }, 1],
    [{ hit: false }, 1],
  ])('judges the answer %j with exit code %i', async (answer, code) => {
    const folder = scratchFolder({
      'page.png': toCanvas(pageOf([['Start', 100, 100]])).toBuffer('image/png'),
      'cases.json': [{ image: 'page.png', recognition: text('Start'), ...answer }],
    });
    const run = await playproof(['recognize', '--cases', join(folder, 'cases.json')]);
    const [result] = run.json.results;
    expect(result).toMatchObject({
      hit: true,
      score: 1,
      all: [result.center],
      ms: expect.any(Number),
    });
    expect(run.code).toBe(code);
  });
});

describe('call', () => {
  it('drives a phone by hand', async () => {
    const { serverPort: adbPort, process: simulator } = await startSimulator('start=launcher');
    const call = async (name, input = {}) =>
      (await playproof(['call', name, JSON.stringify(input)], { adbPort })).json;

    expect((await call('device.ui_dump')).controls).toContainEqual(
      expect.objectContaining({ text: 'Lantern Isle' }),
    );
    expect(await call('app.launch', { package: GAME })).toMatchObject({
      ok: true,
      launch_state: 'COLD',
    });
    await call('device.tap', { x: 10, y: 20 });
    await call('device.long_press', { x: 30, y: 40 });
    await call('device.swipe', { x1: 10, y1: 500, x2: 300, y2: 520, duration_ms: 100 });
    await call('device.key', { keycode: 66 });
    expect(await simulator.inputs(4)).toMatchObject([
      { kind: 'tap', x: 10, y: 20 },
      { kind: 'long_press', x: 30, y: 40 },
      { kind: 'swipe', x: 10, y: 500, x2: 300, y2: 520 },
      { kind: 'key', keycode: 66 },
    ]);

    const shot = await call('device.screenshot');
    expect(shot).toMatchObject({ width: 720, height: 1280 });
    expect(existsSync(shot.path)).toBe(true);
    expect(await call('app.stop', { package: GAME })).toMatchObject({ ok: true });
    expect((await call('app.launch', { package: 'com.absent' })).error).toContain(
      'is not installed',
    );
  });

  it('lists the commands', async () => {
    expect((await playproof(['call'])).json.commands).toContainEqual(
      expect.objectContaining({
        name: 'device.tap',
        effect: 'input',
        arguments: ['device_id?', 'x', 'y'],
      }),
    );
  });
});
