import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, it, onTestFinished, vi } from 'vitest';
import { startSimulator } from '../../simulator/testing/running-simulator.ts';
import { freePort } from '../../testing/cli.ts';
import { findProgram } from '../../testing/programs.ts';
import { scratchFolder } from '../../testing/scratch.ts';
import { unstoppable } from '../base/waiting.ts';
import { AdbServer } from './adb/adb-server.ts';
import { connectWireless } from './adb/wireless.ts';
import { Device } from './device.ts';

const program = findProgram('adb');

it.skipIf(!program)(
  'starts a real adb server that was killed, and connects its phone again',
  async () => {
    // So that this server reaches nothing but the simulator.
    for (const name of ['ADB_EMU', 'ADB_MDNS', 'ADB_USB']) vi.stubEnv(name, '0');
    vi.stubEnv('HOME', scratchFolder());
    const port = await freePort();
    const killServer = () => promisify(execFile)(program, ['-P', String(port), 'kill-server']);
    onTestFinished(killServer);
    const { adbdPort } = await startSimulator('start=launcher');
    const signal = unstoppable();
    const adb = await AdbServer.reach(
      { host: '127.0.0.1', port, program, timeoutMs: 20_000 },
      signal,
    );
    const { address } = await connectWireless(adb, `127.0.0.1:${adbdPort}`, signal);
    const device = new Device(adb, address, { reconnectMs: 30_000, stream: null });
    onTestFinished(() => device.close());
    await device.screen.naturalSize(signal);

    const codes = [];
    const isBack = new Promise((resolve) =>
      device.link.notices.add(
        ({ code }) => codes.push(code) && code === 'device-back' && resolve(),
      ),
    );
    await killServer();
    await isBack;
    expect(codes[0]).toMatch(/unreachable|absent|offline/);
    expect(await device.screen.naturalSize(signal)).toEqual({ width: 720, height: 1280 });
  },
);
