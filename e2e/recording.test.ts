import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { readImage } from '../core/vision/image-file.ts';
import { startSimulator } from '../simulator/testing/running-simulator.ts';
import { playproof, startCli } from '../testing/cli.ts';
import { filesUnder, scratchFolder } from '../testing/scratch.ts';
import { demoProject } from '../testing/workbench.ts';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const see = (expected) => ({ recognition: { type: 'ocr', expected }, action: { type: 'none' } });
const toLobby = {
  entry: 'Start the game',
  screen: [720, 1280],
  params: { name: 'Mo' },
  includes: ['common/boot.json'],
  nodes: { Lobby: { ...see('Collect'), post_delay_ms: 300 } },
};

it('records on the phone a task that plays on the game and on its replay', async () => {
  const { serverPort: adbPort, process: phone } = await startSimulator();
  const project = demoProject({ 'task_definitions/lobby.json': toLobby });
  const cli = (...args) => playproof([...args, '--project', project], { adbPort });
  await cli('run', 'lobby');

  const recorder = startCli(['record', '我的 tour', '--replay', '--project', project], { adbPort });
  await recorder.said(/Ctrl-C saves it/);
  const pinch = [100, 150, 200].map((gap) => [-gap, gap].map((dy) => [360, 640 + dy]));
  const touches = [[[[330, 810]]], [[[580, 1150]]], pinch, [[[360, 1200]]]];
  for (const [index, places] of touches.entries()) {
    await phone.touch(...places);
    await recorder.said(new RegExp(` ${index + 1}  \\w+`));
  }
  recorder.pressCtrlC();
  const { code, json, stderr } = await recorder.exit;
  expect(code, stderr).toBe(0);
  expect(json).toMatchObject({
    gestures: [
      { type: 'tap', params: { x: 330, y: 810 } },
      { type: 'tap', params: { x: 580, y: 1150 } },
      { type: 'multi_touch', pointer_frames: 4 },
      { type: 'tap' },
    ],
    task: { steps: 4, unanchored: [] },
    replay: { taps: 3, timed: 1 },
  });
  expect(await readImage(json.gestures[0].images.anchor)).toMatchObject({
    width: 120,
    height: 120,
  });
  const nodes = readJson(json.task.path).nodes;
  expect(nodes.step_01_Collect.action).toEqual({ type: 'click', target: 'recognized' });
  // So each run also proves that its pinch has taken effect.
  expect(nodes.step_04_Zoom200.recognition.expected).toMatch(/^Zoom ?200%$/);
  expect(readJson(json.replay.path).stages[2].tap).toEqual([0, 0, 720, 1280]);

  const log = join(dirname(json.replay.path), 'input.jsonl');
  const onReplay = cli('run', '我的 tour', '--device', `sim:replay=${json.replay.path},log=${log}`);
  await cli('run', 'lobby');
  const runs = [await cli('run', '我的 tour'), await onReplay];
  for (const run of runs) {
    expect(run.json).toMatchObject({ status: 'completed', findings: [] });
    expect(run.json.steps.map(({ node }) => node)).toEqual(Object.keys(nodes));
  }
  const inputs = readFileSync(log, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(inputs).toMatchObject([
    { kind: 'tap', stray: false },
    { kind: 'tap', stray: false },
    { kind: 'multi_touch' },
    { kind: 'tap', stray: false },
  ]);
}, 180_000);

it('records in the shell on a turned display without scrcpy, and hears no injected input', async () => {
  const { serverPort: adbPort, process: phone } = await startSimulator(
    'faults=no-scrcpy,size=360x640',
  );
  await phone.order({ do: 'rotate', rotation: 3 });
  const out = scratchFolder();
  const shell = startCli(['shell', '--project', scratchFolder(), '--out', out], { adbPort });
  shell.child.stdin.write('record gestures start\ntap 20 30\nrecord gestures status\n');
  await shell.said(/sim-0001: 0 so far/);
  await phone.touch([[500, 100]], [[400, 100]], [[300, 100]]);
  const manifest = () => readJson(filesUnder(out, /^gestures\.json$/)[0]);
  await expect.poll(() => manifest().gesture_count, { timeout: 20_000 }).toBe(1);
  shell.child.stdin.end('record gestures stop\nrecord gestures stop\n');

  const { code, stderr } = await shell.exit;
  expect(stderr).toMatch(/1 {2}swipe at \(500, 100\).*g001_before\.png/);
  expect(stderr).toContain('No device is recording.');
  expect(code).toBe(2);
  expect(manifest()).toMatchObject({
    schema_version: 1,
    stopped_at: expect.any(String),
    calibration: { event_device: '/dev/input/event2', max_x: 3599, screen_width: 360 },
    gestures: [{ type: 'swipe', params: { x1: 500, y1: 100, x2: 300, y2: 100 } }],
  });

  const calibration = await playproof(['call', 'touch.calibrate', '--out', out], { adbPort });
  expect(calibration.json).toMatchObject({ cached: true, calibration: manifest().calibration });
});

it('keeps what it has when the phone is lost', async () => {
  const { serverPort: adbPort, process: phone } = await startSimulator(
    'start=launcher,size=360x640',
  );
  const project = scratchFolder({ 'config.yaml': { adb: { reconnect_s: 0 } } });
  const recorder = startCli(['record', '--project', project], { adbPort });
  await recorder.said(/Ctrl-C saves it/);
  await phone.touch([[180, 400]], [[180, 300]]);
  await recorder.said(/1 {2}swipe/);
  await phone.order({ do: 'link', state: 'absent' });
  const { code, json } = await recorder.exit;
  expect(json).toMatchObject({
    warning: expect.stringMatching(/ended early.*lost/),
    task: { steps: 1 },
  });
  expect(code).toBe(3);
});
