import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, it, onTestFinished } from 'vitest';
import { startSimulator } from '../../../simulator/testing/running-simulator.ts';
import { deviceOutputs } from '../../../testing/device-output.ts';
import { unstoppable } from '../../base/waiting.ts';
import { findAdbdPort, parseMdnsServices } from './discovery.ts';

async function decoy(serve) {
  const server = createServer((socket) => serve(socket.unref().on('error', () => {})));
  onTestFinished(() => void server.close());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}

it.each(deviceOutputs('adb-mdns'))('reads $name', ({ text, expected }) => {
  expect(parseMdnsServices(text)).toEqual(expected.services);
});

it('reads a name with a space, and a type with a final dot', () => {
  expect(parseMdnsServices('adb-X (2)\t_adb-tls-pairing._tcp.\t10.0.0.2:4000\r\n')).toEqual([
    { instance: 'adb-X (2)', type: '_adb-tls-pairing._tcp', host: '10.0.0.2', port: 4000 },
  ]);
});

it('tells adbd from other open ports, also where it wants a key', async () => {
  const { adbdPort } = await startSimulator('faults=unauthorized');
  const others = [await decoy(() => {}), await decoy((socket) => socket.end('HTTP/1.1 400\r\n'))];
  expect(await findAdbdPort('127.0.0.1', others, unstoppable())).toBeUndefined();
  expect(await findAdbdPort('127.0.0.1', [...others, adbdPort], unstoppable())).toBe(adbdPort);
});
