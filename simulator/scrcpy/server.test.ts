import { once } from 'node:events';
import { AVCOL_RANGE_MPEG, AVCOL_SPC_SMPTE170M } from 'node-av/constants';
import { describe, expect, it } from 'vitest';
import { readBytes } from '../adb/read-bytes.ts';
import { startSimulator } from '../testing/running-simulator.ts';
import { writeReplay } from '../testing/sample-replay.ts';
import { cornerYuv, JAR, LAUNCH, pushJar, startMirror } from '../testing/scrcpy-client.ts';
import { videoSize } from './settings.ts';

// BT.601, limited range.
const RED = [81, 90, 240];
const GREEN = [145, 54, 34];
const BLUE = [41, 240, 110];
const BLACK = [16, 128, 128];
const near = (yuv) => yuv.map((value) => expect.toSatisfy((got) => Math.abs(got - value) <= 2));

/** `where` is x, y, width and height, in hex. */
const touch = (action, where, finger = '00') =>
  `02 ${action} 00000000000000${finger} ${where} ffff 00000000 00000000`;
const tap = (where) => touch('00', where) + touch('01', where);
const press = (keycode) => `00 00 ${keycode} 00000000 00000000  00 01 ${keycode} 00000000 00000000`;
const nalTypes = (data) =>
  data
    .toString('latin1')
    .split('\0\0\x01')
    .slice(1)
    .map((nal) => nal.charCodeAt(0) & 31);

describe('video', () => {
  it('greets, then sends the parameter sets apart from a key frame', async () => {
    const simulator = await startSimulator('start=launcher');
    const mirror = await startMirror(simulator);

    expect(mirror.greeting.toString('latin1', 0, 11)).toBe('\0Sim Phone\0');
    expect(mirror.greeting.toString('hex', 65)).toBe('68323634' + '000002d0' + '00000500');
    const config = await mirror.packet();
    expect(config).toMatchObject({ isConfig: true, isKey: false, microseconds: 0 });
    expect(nalTypes(config.data)).toEqual([7, 8]);
    const picture = await mirror.packet();
    expect(picture).toMatchObject({ isConfig: false, isKey: true });
    expect(nalTypes(picture.data)).toContain(5);
    expect(await simulator.shell(`ls ${JAR}`)).toContain('No such file');

    // Had the still launcher sent anything more, it would come before this config packet.
    await simulator.shell('sleep 0.3');
    mirror.send('11');
    expect(await mirror.packet()).toMatchObject({ isConfig: true });
    expect(await mirror.packet()).toMatchObject({ isKey: true });
  });

  it('plays a replay from the first capture, in BT.601, and moves on at a tap', async () => {
    const simulator = await startSimulator(`replay=${await writeReplay()}`);
    await simulator.shell('sleep 0.3');
    const mirror = await startMirror(simulator);

    const first = await mirror.frame();
    expect([first.colorRange, first.colorSpace]).toEqual([AVCOL_RANGE_MPEG, AVCOL_SPC_SMPTE170M]);
    expect(cornerYuv(first)).toEqual(near(RED));
    expect(cornerYuv(await mirror.frame())).toEqual(near(GREEN));
    mirror.send(tap('00000010 00000010 0140 00f0') + tap('00000096 00000078 0140 00f0'));
    expect(cornerYuv(await mirror.frame())).toEqual(near(BLUE));
    expect(await simulator.process.inputs(2)).toMatchObject([
      { kind: 'tap', x: 16, y: 16, stray: true },
      { kind: 'tap', x: 150, y: 120, stray: false },
    ]);

    await simulator.process.order({ do: 'fault', name: 'secure-window', on: true });
    expect(cornerYuv(await mirror.frame())).toEqual(near(BLACK));
  });

  it('streams the game, with key frames at the interval asked for', async () => {
    const simulator = await startSimulator();
    const mirror = await startMirror(simulator, 'video_codec_options=i-frame-interval=1');
    await mirror.packet();
    const first = await mirror.packet();
    const between = [];
    let next = await mirror.packet();
    for (; !next.isKey; next = await mirror.packet()) between.push(next);

    expect(between.length).toBeGreaterThan(0);
    expect(next.microseconds - first.microseconds).toBeGreaterThanOrEqual(999_000);
    expect(between.at(-1).microseconds - first.microseconds).toBeLessThan(1_000_000);
  });

  it('restarts on rotation, and drops touches that quote the old size', async () => {
    const simulator = await startSimulator('start=launcher');
    const mirror = await startMirror(simulator);
    await mirror.frame();
    mirror.send('0b');

    expect(await mirror.frame()).toMatchObject({ width: 1280, height: 720 });
    mirror.send(tap('00000001 00000001 02d0 0500') + tap('000004b0 00000064 0500 02d0'));
    expect(await simulator.process.inputs(1)).toMatchObject([{ x: 1200, y: 100 }]);
  });

  it('puts the size that the encoder picked only in the SPS', async () => {
    const simulator = await startSimulator('size=1080x2336,video=888x1920,start=launcher');
    const mirror = await startMirror(simulator);

    expect(mirror.greeting.toString('hex', 69)).toBe('00000438' + '00000920');
    expect(await mirror.frame()).toMatchObject({ width: 888, height: 1920 });
    mirror.send(tap('000001bc 000003c0 0378 0780'));
    expect(await simulator.process.inputs(1)).toMatchObject([{ x: 540, y: 1168 }]);
  });

  it('with profile=phone repeats a still picture ten times, and lists its display first', async () => {
    const simulator = await startSimulator('profile=phone,start=launcher');
    const mirror = await startMirror(simulator);
    for (let count = 0; count < 11; count++) {
      expect(await mirror.frame()).toMatchObject({ width: 1080, height: 2336 });
    }
    expect(await simulator.shell('sleep 0.3; dumpsys window displays')).toMatch(
      /mDisplayId=2\n.*mCurrentFocus=null.*mDisplayId=0 .*mCurrentFocus=Window/s,
    );
    mirror.send('11');
    expect(await mirror.packet()).toMatchObject({ isConfig: true });
  });

  it.each([
    [1080, 2340, 0, 1080, 2336],
    [1080, 2340, 1280, 592, 1280],
    [1280, 720, 1920, 1280, 720],
    [2400, 1080, 1024, 1024, 464],
  ])('sizes %i×%i with max_size=%i as %i×%i', (width, height, max, videoWidth, videoHeight) => {
    expect(videoSize({ width, height }, max)).toEqual({ width: videoWidth, height: videoHeight });
  });
});

describe('control', () => {
  it('takes keys, text, a paste, a swipe and two fingers', async () => {
    const simulator = await startSimulator('start=launcher');
    const mirror = await startMirror(simulator);
    const [here, there] = ['00000064 000000c8 02d0 0500', '00000064 00000190 02d0 0500'];

    mirror.send(press('00000000') + press('00000042') + '04 00 04 01');
    mirror.send('01 00000007 61 e58b87 c3ab 21');
    mirror.send('09 0000000000000007 01 00000006 e58b87e88085');
    mirror.send(touch('00', here) + touch('02', there) + touch('01', there));
    mirror.send(touch('00', here) + touch('00', there, '01'));
    mirror.send(touch('01', here) + touch('01', there, '01'));

    expect(await simulator.process.inputs(6)).toMatchObject([
      { kind: 'key', keycode: 66, x: null, y: null },
      { kind: 'key', keycode: 4 },
      { kind: 'text', text: 'aë!' },
      { kind: 'text', text: '勇者' },
      { kind: 'swipe', x: 100, y: 200, x2: 100, y2: 400 },
      { kind: 'multi_touch', x: 100, y: 200 },
    ]);
    expect((await readBytes(mirror.control, 9)).toString('hex')).toBe('010000000000000007');
    expect(await mirror.serverSays(/Could not inject/)).toContain('char u+52c7');
  });

  it('carries on when injection is denied, and ends at an unknown message', async () => {
    const simulator = await startSimulator('faults=input-denied,start=launcher');
    const mirror = await startMirror(simulator);
    mirror.send(tap('00000064 000000c8 02d0 0500'));
    await mirror.serverSays(/\[server] ERROR: .*INJECT_EVENTS permission/);
    await simulator.process.order({ do: 'fault', name: 'input-denied', on: false });
    mirror.send(press('00000042'));
    expect(await simulator.process.inputs(1)).toMatchObject([{ kind: 'key' }]);

    mirror.send('63');
    await once(mirror.video.resume(), 'close');
  });
});

it('refuses to start without its file, with another version, or under no-scrcpy', async () => {
  const simulator = await startSimulator();
  expect(await simulator.shell(`${LAUNCH} 3.3.3`)).toBe('Aborted\n');
  await pushJar(simulator);
  expect(await simulator.shell(`${LAUNCH} 3.1`)).toContain(
    'The server version (3.3.3) does not match the client (3.1)',
  );
  await simulator.process.order({ do: 'fault', name: 'no-scrcpy', on: true });
  expect(await simulator.shell(`${LAUNCH} 3.3.3 tunnel_forward=true`)).toBe('Aborted\n');
  await expect(simulator.device.openLocal('localabstract:scrcpy')).rejects.toThrow('closed');
});
