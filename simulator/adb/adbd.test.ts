import { execFile, spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { connectAdbkit, scratchFolder, startSimulator } from '../testing/running-simulator.ts';
import { startMirror } from '../testing/scrcpy-client.ts';

const hasAdb = spawnSync('adb', ['version']).status === 0;
const skip = !hasAdb && !process.env.CI;
if (skip) console.warn('adb is not on PATH: skipping the tests of the adbd transport.');

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** A real adb server of the test's own, which reaches nothing but what it is told to. */
async function startAdb() {
  const port = await freePort();
  const home = scratchFolder();
  const env = { ...process.env, HOME: home, ADB_EMU: '0', ADB_MDNS: '0', ADB_USB: '0' };
  const adb = (...args) =>
    new Promise((resolve) => {
      const options = { env, encoding: 'latin1', maxBuffer: 2 ** 25 };
      execFile('adb', ['-P', String(port), ...args], options, (error, stdout, stderr) =>
        resolve({ code: error?.code ?? 0, stdout, stderr }),
      );
    });
  onTestFinished(() => adb('kill-server'));
  await adb('start-server');
  return { adb, port, home };
}

describe.skipIf(skip)('through a real adb', () => {
  it('serves shell v2, exec, push, pull and scrcpy', async () => {
    const simulator = await startSimulator('start=launcher');
    const { adb, port, home } = await startAdb();
    const address = `127.0.0.1:${simulator.adbdPort}`;

    expect((await adb('connect', address)).stdout.trim()).toBe(`connected to ${address}`);
    expect((await adb('devices', '-l')).stdout).toMatch(/device product:simphone model:Sim_Phone/);
    expect(await adb('shell', 'wm size; nope')).toEqual({
      code: 127,
      stdout: 'Physical size: 720x1280\n',
      stderr: '/system/bin/sh: nope: inaccessible or not found\n',
    });
    expect((await adb('exec-out', 'screencap')).stdout).toHaveLength(16 + 720 * 1280 * 4);
    expect((await adb('exec-out', 'uiautomator dump /dev/tty')).stdout).toMatch(/^<\?xml/);
    expect((await adb('shell', 'uiautomator dump /dev/tty')).stdout).toMatch(/^UI hierchary/);
    expect(await adb('logcat', '-d')).toMatchObject({ code: 0, stderr: '' });

    const content = randomBytes(3_000_000);
    writeFileSync(join(home, 'out'), content);
    await adb('push', join(home, 'out'), '/data/local/tmp/');
    await adb('pull', '/data/local/tmp/out', join(home, 'back'));
    expect(readFileSync(join(home, 'back')).equals(content)).toBe(true);

    const mirror = await startMirror(connectAdbkit(port, address));
    expect(await mirror.frame()).toMatchObject({ width: 720, height: 1280 });
    mirror.send('04 00 04 01');
    expect(await simulator.process.inputs(1)).toMatchObject([{ kind: 'key', keycode: 4 }]);
  });

  it('is unauthorized until the prompt is accepted', async () => {
    const simulator = await startSimulator('faults=unauthorized');
    const { adb } = await startAdb();

    const { stdout } = await adb('connect', `127.0.0.1:${simulator.adbdPort}`);
    expect(stdout).toContain('failed to authenticate');
    expect((await adb('shell', 'id')).stderr).toContain('device unauthorized');
    await simulator.process.order({ do: 'link', state: 'device' });
    await adb('wait-for-device');
    expect((await adb('shell', 'id')).stdout).toContain('uid=2000');
  });

  it('takes the adb command line on its server port too', async () => {
    const { serverPort } = await startSimulator();
    const args = ['-H', '127.0.0.1', '-P', String(serverPort), 'shell', 'nope'];
    expect(await once(spawn('adb', args, { stdio: 'ignore' }), 'exit')).toEqual([127, null]);
  });
});
