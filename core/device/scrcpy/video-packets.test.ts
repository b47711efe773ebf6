import { Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { SocketReader } from '../adb/socket-reader.ts';
import { readVideoPackets } from './video-packets.ts';

const bytes = (hex) => Buffer.from(hex.replaceAll(' ', ''), 'hex');
/** Baseline, 120×68 macroblocks with 8 rows cropped: 1920×1080. */
const CONFIG = '00000001 6742c028da01e0089f95 00000001 68ce3c80';
const NAME = '00'.repeat(64);
const OPENING = `${NAME} 68323634 00000010 00000010`;
const STREAM = bytes(
  `${OPENING} 8000000000000000 00000016 ${CONFIG}` +
    '4000000000000005 00000002 aabb 0000000100000000 00000001 cc',
);
const PACKETS = [
  { kind: 'config', data: bytes(CONFIG), size: { width: 1920, height: 1080 } },
  { kind: 'key', data: bytes('aabb'), ptsMicros: 5n },
  { kind: 'delta', data: bytes('cc'), ptsMicros: 2n ** 32n },
];

function packetsOf(...chunks) {
  return Readable.from(readVideoPackets(new SocketReader(Readable.from(chunks)))).toArray();
}

it('reads the same packets however the bytes are chunked, and sizes them by the SPS', async () => {
  const property = fc.asyncProperty(
    fc.array(fc.nat(STREAM.length), { maxLength: 80 }),
    async (cuts) => {
      const starts = [0, ...cuts.toSorted((a, b) => a - b)];
      const chunks = starts.map((start, index) => STREAM.subarray(start, starts[index + 1]));
      expect(await packetsOf(...chunks)).toEqual(PACKETS);
    },
  );
  await fc.assert(property, { seed: 1 });
});

it('drops a packet that breaks off', async () => {
  expect(await packetsOf(STREAM.subarray(0, -1))).toEqual(PACKETS.slice(0, 2));
});

it.each([
  ['another codec', `${NAME} 68323635 00000010 00000010`, 'does not send H.264'],
  ['an absurd length', `${OPENING} 0000000000000000 ffffffff`, 'corrupt'],
  ['a config without an SPS', `${OPENING} 8000000000000000 00000001 00`, 'corrupt'],
])('refuses %s', async (_, hex, message) => {
  await expect(packetsOf(bytes(hex))).rejects.toThrow(message);
});
