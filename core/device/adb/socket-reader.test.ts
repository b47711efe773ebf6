import { PassThrough, Readable } from 'node:stream';
import { expect, it } from 'vitest';
import { SocketReader } from './socket-reader.ts';

const readerOf = (...chunks) => new SocketReader(Readable.from(chunks.map((c) => Buffer.from(c))));

it('reads exact amounts, then the rest up to a limit', async () => {
  const reader = readerOf('a', 'bcd', 'ef');
  expect(String(await reader.read(3))).toBe('abc');
  expect(String(await reader.readAll(3))).toBe('def');
  expect(await reader.read(1)).toBeNull();
  expect(await readerOf('abc', 'd').readAll(3)).toBeNull();
});

it('takes a reset for the end', async () => {
  const socket = new PassThrough();
  const reading = new SocketReader(socket).read(1);
  socket.destroy(new Error('ECONNRESET'));
  expect(await reading).toBeNull();
});

it('reads whole lines across split characters, CRLF and invalid UTF-8', async () => {
  const reader = readerOf([0xe4, 0xb8], [0xad, 13], '\n', [0xff, 10], 'broken o');
  expect(await Readable.from(reader.lines()).toArray()).toEqual(['中', '\ufffd']);
});
