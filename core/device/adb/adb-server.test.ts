import { once } from 'node:events';
import { createServer } from 'node:net';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { unstoppable } from '../../base/waiting.ts';
import { SimulatorProcess } from '../../commands/simulator-process.ts';
import { Device } from '../device.ts';
import { AdbServer } from './adb-server.ts';
import { connectWireless, listenOnTcp, normalizeAddress, pairWireless } from './wireless.ts';

const signal = unstoppable();
const reach = (port, timeoutMs) =>
  AdbServer.reach({ host: '127.0.0.1', port, timeoutMs, program: 'no-such-adb' }, signal);

describe('with the simulator', () => {
  const SERIAL = 'sim (2)';
  let simulator, adb;
  beforeAll(async () => {
    simulator = await SimulatorProcess.start(
      `serial=${SERIAL},size=128x256,start=launcher`,
      signal,
    );
    adb = await reach(simulator.address.serverPort, 30_000);
  });
  afterAll(() => simulator.close());

  function recordCalls() {
    const calls = [];
    onTestFinished(adb.calls.add((call) => calls.push(call)));
    return calls;
  }

  it('follows a device as it is unplugged and returns', async () => {
    const lists = adb.trackDevices(signal);
    const next = async () => (await lists.next()).value.map(({ state }) => state).join();
    expect(await next()).toBe('device');
    for (const state of ['absent', 'unauthorized', 'device']) {
      simulator.send({ do: 'link', state });
      expect(await next()).toBe(state === 'absent' ? '' : state);
    }
    await lists.return();
  });

  it('shows an audit each command, with every word quoted', async () => {
    const calls = recordCalls();
    const device = new Device(adb, SERIAL, { reconnectMs: 1000, stream: null });
    onTestFinished(() => device.close());
    expect(await device.screen.naturalSize(signal)).toEqual({ width: 128, height: 256 });
    expect(calls).toEqual([
      { serial: null, via: 'host', request: 'host:track-devices' },
      { serial: SERIAL, via: 'service', request: expect.stringMatching(/^exec:'wm' 'size';/) },
    ]);
  });

  it('tells a failed connection or pairing by its text, and hides the code', async () => {
    const calls = recordCalls();
    const address = `127.0.0.1:${simulator.address.adbdPort}`;
    const replies = [
      await pairWireless(adb, address, '123456', signal),
      await pairWireless(adb, address, '654321', signal),
      await connectWireless(adb, address, signal),
      await connectWireless(adb, address, signal),
      await connectWireless(adb, `127.0.0.1:${simulator.address.serverPort}`, signal),
    ];
    expect(replies.map(({ ok }) => ok)).toEqual([true, false, true, true, false]);
    expect(JSON.stringify(calls)).not.toMatch(/123456|654321/);
    expect(await adb.listDevices(signal)).toMatchObject([{ serial: SERIAL }, { serial: address }]);
  });

  it("passes on adb's refusal", async () => {
    await expect(adb.openService('ghost', "exec:'getprop'", signal)).rejects.toThrow(
      "'ghost' not found",
    );
  });
});

describe('with a server that misbehaves', () => {
  async function serve(answer, timeoutMs = 30_000) {
    const server = createServer({ allowHalfOpen: true }, (socket) => {
      socket
        .unref()
        .on('error', () => {})
        .once('data', () => answer(socket));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    return { server, adb: await reach(server.address().port, timeoutMs) };
  }

  it('gives up on every kind of call that is never answered', async () => {
    const { adb } = await serve(() => {}, 500);
    const calls = [
      adb.listDevices(signal),
      adb.trackDevices(signal).next(),
      adb.openService('A', "exec:'getprop'", signal),
      adb.push('A', import.meta.filename, '/data/local/tmp/playproof-injector.dex', signal),
    ];
    const codes = await Promise.all(calls.map((call) => call.catch(({ code }) => code)));
    expect(codes).toEqual(calls.map(() => 'device-timeout'));
  });

  it('gives up on a switch to Wi-Fi that is accepted and never answered', async () => {
    const { adb } = await serve((socket) => socket.write('OKAYOKAY'), 200);
    const link = { serial: 'A', repeating: async () => ({ bytes: Buffer.from('') }) };
    await expect(listenOnTcp(adb, link, 5555, signal)).rejects.toThrow('did not answer the switch');
  });

  it('stops tracking although the server has hung', { timeout: 5000 }, async () => {
    const { adb } = await serve((socket) => socket.write('OKAY0000'));
    const stop = new AbortController();
    const lists = adb.trackDevices(stop.signal);
    await lists.next();
    const last = lists.next();
    stop.abort();
    expect((await last).done).toBe(true);
  });

  it('reports a reset, and a server that has gone', async () => {
    const { adb, server } = await serve((socket) => socket.resetAndDestroy());
    await expect(adb.listDevices(signal)).rejects.toMatchObject({ code: 'device-failed' });
    server.close();
    await expect(adb.listDevices(signal)).rejects.toThrow('No adb server answers at 127.0.0.1');
  });
});

describe('normalizeAddress', () => {
  it.each([
    [' phone.test ', 'phone.test:5555'],
    ['[::1]:37015', '[::1]:37015'],
  ])('takes %j', (text, address) => {
    expect(normalizeAddress(text, 5555)).toBe(address);
  });

  it.each(['', 'a:0', 'a:65536', 'a:1:2', 'a b:1', '-a:1', 'no-port'])('refuses %j', (text) => {
    expect(() => normalizeAddress(text)).toThrow('is not an address');
  });
});
