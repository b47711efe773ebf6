import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { connect } from 'node:net';
import { Readable } from 'node:stream';
import { buffer, text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { GAME, startSimulator, watchText } from '../testing/running-simulator.ts';

const framed = (request) => Buffer.byteLength(request).toString(16).padStart(4, '0') + request;

function send({ serverPort }, ...requests) {
  const socket = connect(serverPort, '127.0.0.1');
  socket.write(requests.map(framed).join(''));
  return socket;
}
const ask = (simulator, ...requests) => text(send(simulator, ...requests));

it('lists and addresses a serial that holds a space', async () => {
  const serial = 'adb-X1-ab (2)._adb-tls-connect._tcp';
  const simulator = await startSimulator(`serial=${serial}`);

  expect(await simulator.client.version()).toBe(41);
  expect(await simulator.client.listDevices()).toMatchObject([{ id: serial, type: 'device' }]);
  expect(await ask(simulator, 'host:devices-l')).toContain(
    `${serial} device product:simphone model:Sim_Phone device:sim transport_id:1\n`,
  );
  expect(await simulator.device.getProperties()).toMatchObject({ 'sys.boot_completed': '1' });
  expect(await ask(simulator, 'host:transport:adb-X1-ab')).toBe(
    "FAIL001cdevice 'adb-X1-ab' not found",
  );
  expect(await ask(simulator, 'host:dance')).toBe('FAIL0014unknown host service');
  expect(await ask(simulator, `host:transport:${serial}`, 'dance:')).toBe('OKAYFAIL0006closed');
});

it('drops streams and tells trackers when the cable is pulled, while the game lives on', async () => {
  const simulator = await startSimulator();
  const { process, shell, stream } = simulator;
  const pid = await shell(`pidof ${GAME}`);
  const tracked = watchText(send(simulator, 'host:track-devices'));
  const logcatClosed = once((await stream('logcat')).resume(), 'close');

  await process.order({ do: 'link', state: 'absent' });
  await logcatClosed;
  await expect(shell('id')).rejects.toThrow("device 'sim-0001' not found");
  await process.order({ do: 'link', state: 'unauthorized' });
  await expect(shell('id')).rejects.toThrow('device unauthorized.');
  await process.order({ do: 'link', state: 'offline' });
  await expect(shell('id')).rejects.toThrow('device offline');
  await process.order({ do: 'link', state: 'device' });

  expect(await shell(`pidof ${GAME}`)).toBe(pid);
  expect(await tracked(/offline.*device\n/s)).toBe(
    'OKAY0010sim-0001\tdevice\n00000016sim-0001\tunauthorized\n' +
      '0011sim-0001\toffline\n0010sim-0001\tdevice\n',
  );
});

it('connects only to its own address, pairs only with its code, and restarts for tcpip', async () => {
  const simulator = await startSimulator();
  const own = `127.0.0.1:${simulator.adbdPort}`;
  const other = `127.0.0.1:${simulator.serverPort}`;

  expect(await ask(simulator, `host:connect:${other}`)).toMatch(/^OKAY....failed to connect/);
  expect(await ask(simulator, `host:connect:${own}`)).toMatch(/^OKAY....connected to/);
  expect(await ask(simulator, `host:connect:${own}`)).toMatch(/^OKAY....already connected/);
  expect(await ask(simulator, `host:transport:${own}`, 'exec:echo hi')).toBe('OKAYOKAYhi\n');
  expect(await ask(simulator, `host:disconnect:${own}`)).toMatch(/^OKAY....disconnected/);
  expect(await ask(simulator, `host:disconnect:${own}`)).toMatch(/^FAIL....no such device/);
  expect(await ask(simulator, `host:pair:123456:${own}`)).toContain('Successfully paired');
  expect(await ask(simulator, `host:pair:654321:${own}`)).toContain('Failed: Wrong password');

  const logcatClosed = once((await simulator.stream('logcat')).resume(), 'close');
  expect(await simulator.device.tcpip(5555)).toBe(5555);
  await logcatClosed;
});

it('pushes, lists and pulls a file', async () => {
  const { device } = await startSimulator();
  const content = randomBytes(200_000);
  const push = async (path) =>
    once(await device.push(Readable.from([content], { objectMode: false }), path), 'end');

  await push('/sdcard/存档, 1.bin');
  expect(await device.stat('/sdcard/存档, 1.bin')).toMatchObject({ size: 200_000 });
  expect(await device.readdir('/sdcard')).toMatchObject([{ name: '存档, 1.bin' }]);
  expect((await buffer(await device.pull('/sdcard/存档, 1.bin'))).equals(content)).toBe(true);
  await expect(device.stat('/sdcard/none')).rejects.toThrow('ENOENT');
});
