import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { scratchFolder } from '../../../testing/scratch.ts';
import { unstoppable } from '../../base/waiting.ts';
import { H264Decoder } from '../../vision/frames/h264-decoder.ts';
import { invoke } from '../gate.ts';
import { SimulatorProcess, PLACEHOLDER_JAR } from '../simulator-process.ts';
import { Workspace } from '../workspace.ts';

const SERIAL = 'sim-0001';
const eventually = (check) => vi.waitFor(check, { timeout: 20_000 });

/** A workspace whose adb is a simulator that the test can give orders to. */
async function openPhone(options = '') {
  const project = scratchFolder({ 'config.yaml': 'adb:\n  reconnect_s: 0\n', 'input.jsonl': '' });
  const log = join(project, 'input.jsonl');
  const phone = await SimulatorProcess.start(`start=launcher,log=${log}${options}`, unstoppable());
  const adb = { host: '127.0.0.1', port: phone.address.serverPort };
  const settings = { adb, scrcpyServer: PLACEHOLDER_JAR };
  const workspace = await Workspace.open({ project, settings });
  const ending = new AbortController();
  onTestFinished(async () => {
    ending.abort();
    await workspace.close();
    await phone.close();
  });

  const call = { workspace, signal: ending.signal, report: () => {} };
  function watch(name, input = {}, more = {}) {
    const updates = [];
    const report = ({ update }) => updates.push(update);
    invoke(name, { device_id: SERIAL, ...input }, { ...call, report, ...more }).catch(() => {});
    return updates;
  }
  const send = (event) => invoke('mirror.input', { device_id: SERIAL, event }, call);
  const inputs = () =>
    readFileSync(log, 'utf8')
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  return { phone, workspace, watch, send, inputs };
}

const ofKind = (updates, kind) => updates.filter((update) => update.kind === kind);
const stateOf = (updates) => ofKind(updates, 'state').at(-1)?.state;
const whenShown = (updates, kind = 'video') =>
  eventually(() => expect(ofKind(updates, kind)).not.toEqual([]));

function decode(updates) {
  const decoder = new H264Decoder();
  for (const { config, pictures } of ofKind(updates, 'video')) {
    if (config) decoder.push('config', config);
    pictures.forEach((data, index) => decoder.push(config && index === 0 ? 'key' : 'delta', data));
  }
  return decoder.picture();
}

it('gives a late viewer of a still screen its picture, from the one scrcpy session', async () => {
  const { phone, watch } = await openPhone();
  const servers = [];
  phone.messages.add(({ command }) => command?.includes('app_process') && servers.push(command));
  await whenShown(watch('mirror.watch'));

  const late = watch('mirror.watch');
  await whenShown(late);
  expect(decode(late)).toMatchObject({ width: 720, height: 1280 });
  expect(servers).toHaveLength(1);
});

it('sends a busy viewer nothing, and then goes on from the newest key frame', async () => {
  const { phone, watch } = await openPhone();
  let backlog = 0;
  const slow = watch('mirror.watch', {}, { backlog: () => backlog });
  const quick = watch('mirror.watch');
  await whenShown(slow);

  backlog = 100;
  phone.send({ do: 'rotate', rotation: 1 });
  await eventually(() => expect(quick.at(-1).display?.width).toBe(1280));
  expect(ofKind(slow, 'video').at(-1).display.width).toBe(720);
  backlog = 0;
  await eventually(() => expect(decode(slow)).toMatchObject({ width: 1280, height: 720 }));
});

it.each([
  ['scrcpy', ',profile=phone', 'video'],
  ['the fallback', ',faults=no-scrcpy', 'still'],
])('touches in display pixels through %s', async (_name, options, kind) => {
  const { watch, send, inputs } = await openPhone(options);
  await whenShown(watch('mirror.watch'), kind);
  await Promise.all([
    send({ kind: 'down', point: [300, 200] }),
    send({ kind: 'move', point: [300, 240] }),
    send({ kind: 'move', point: [400, 280] }),
    send({ kind: 'up', point: [400, 280], held_ms: 100 }),
    send({ kind: 'key', keycode: 4 }),
  ]);
  await eventually(() =>
    expect(inputs()).toMatchObject([
      { kind: 'swipe', x: 300, y: 200, x2: 400, y2: 280 },
      { kind: 'key', keycode: 4 },
    ]),
  );
});

it('touches the middle of a display whose encoder has picked its own size', async () => {
  const { watch, send, inputs } = await openPhone(',size=1080x2336,video=888x1920');
  const updates = watch('mirror.watch');
  await whenShown(updates);
  const { width, height } = ofKind(updates, 'video')[0].display;
  await send({ kind: 'down', point: [width / 2, height / 2] });
  await send({ kind: 'up', point: [width / 2, height / 2], held_ms: 50 });
  await eventually(() => expect(inputs()).toMatchObject([{ kind: 'tap', x: 540, y: 1168 }]));
});

it('takes no lock, and refuses input while a run holds the device', async () => {
  const { workspace, watch, send } = await openPhone();
  await whenShown(watch('mirror.watch'));
  const run = { device: SERIAL, holder: 'a run', needsStream: true, signal: unstoppable() };
  await (
    await workspace.devices()
  ).use({ ...run, onNotice: () => {} }, () =>
    expect(send({ kind: 'down', point: [1, 1] })).rejects.toThrow('is busy with a run'),
  );
  await expect(send({ kind: 'key', keycode: 4 })).resolves.toEqual({});
});

it('tells why there is no picture, and recovers by itself', async () => {
  const { phone, watch } = await openPhone(',faults=unauthorized');
  const updates = watch('mirror.watch');
  await eventually(() => expect(stateOf(updates)).toBe('unauthorized'));
  expect(updates.at(-1).message).toContain('accept the USB debugging prompt');

  for (const [link, state] of [
    ['device', 'live'],
    ['absent', 'lost'],
    ['offline', 'offline'],
  ]) {
    phone.send({ do: 'link', state: link });
    await eventually(() => expect(stateOf(updates)).toBe(state));
  }
  updates.length = 0;
  phone.send({ do: 'link', state: 'device' });
  await whenShown(updates);
  phone.send({ do: 'fault', name: 'locked', on: true });
  await eventually(() => expect(stateOf(updates)).toBe('locked'));
});

it('follows the log', async () => {
  const { phone, watch } = await openPhone();
  const updates = watch('logcat.watch');
  const base64 = Buffer.from('4102444800.000  12  12 W Game: low memory\n').toString('base64');
  await eventually(() => {
    phone.send({ do: 'log', base64 });
    expect(updates.flatMap(({ lines }) => lines)).toContainEqual(
      expect.objectContaining({ level: 'W', tag: 'Game', message: 'low memory' }),
    );
  });
});
