import { Readable } from 'node:stream';
import { expect, it } from 'vitest';
import { MEGABYTE } from '../../base/limits.ts';
import { unstoppable } from '../../base/waiting.ts';
import { RoundTrips } from '../lag.ts';
import { shapes } from './command-shapes.ts';
import { Shell } from './shell.ts';

function runAnswered(socket) {
  const adb = { settings: { timeoutMs: 30_000 }, openService: async () => socket };
  const shell = new Shell(adb, { serial: 'A', roundTrips: new RoundTrips() });
  return shell.run(shapes.properties(), unstoppable());
}

it('tells a whole answer from one that broke off', async () => {
  const answered = (text) => runAnswered(Readable.from([Buffer.from(text)]));
  expect(await answered('no~playproof-exit:127\n')).toEqual({
    bytes: Buffer.from('no'),
    exitCode: 127,
  });
  await expect(answered('no~playproof-exit:')).rejects.toThrow('broke off');
  await expect(answered('no')).rejects.toThrow('broke off');
});

it('hangs up on a command whose answer has no end', async () => {
  const chunk = Buffer.alloc(MEGABYTE);
  const socket = new Readable({ objectMode: true, read: () => socket.push(chunk) });
  await expect(runAnswered(socket)).rejects.toThrow('is over the limit');
  expect(socket.destroyed).toBe(true);
});
