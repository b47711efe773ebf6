import { Readable } from 'node:stream';
import { expect, it } from 'vitest';
import { unstoppable } from '../../base/waiting.ts';
import { SocketReader } from '../adb/socket-reader.ts';
import { LogStream } from './log-stream.ts';

const LOG = [
  '99.000 old',
  '100.500 a',
  '101.000 same',
  '101.000 same',
  '101.000 same',
  '102.000 b',
  '102.000 c',
].map((entry) => `${entry.replace(' ', ' 1 1 I Tag: ')}\n`);

/** What logcat prints for the command, when `count` entries have been logged. */
function logcat({ words }, count) {
  return LOG.slice(0, count)
    .filter((line) => parseFloat(line) >= Number(words.at(-1)))
    .join('');
}

it('gives each entry once, across a break in the middle of an instant and of a line', async () => {
  const connections = [
    (command) => logcat(command, 5).slice(0, -3),
    (command) => logcat(command, 6),
  ];
  const shell = {
    text: async () => '100.123456789\n',
    read: async (command) => ({ bytes: Buffer.from(logcat(command, 7)), exitCode: 0 }),
    start: async (command) =>
      new SocketReader(Readable.from([Buffer.from(connections.shift()(command))])),
  };
  const log = new LogStream({ ended: unstoppable(), whenUp: async () => {} }, shell);
  const messages = [];
  const reconnected = new Promise((resolve) =>
    log.entries.add(({ message }) => {
      messages.push(message);
      if (message === 'b') resolve();
    }),
  );

  await log.start(unstoppable());
  await reconnected;
  await log.finish(unstoppable());
  expect(messages).toEqual(['a', 'same', 'same', 'same', 'b', 'c']);
});
