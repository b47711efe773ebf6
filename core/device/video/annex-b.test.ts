import fc from 'fast-check';
import { expect, it } from 'vitest';
import { AnnexBSplitter } from './annex-b.ts';

const bytes = (hex) => Buffer.from(hex.replaceAll(' ', ''), 'hex');
const PACKETS = [
  {
    kind: 'config',
    data: bytes('00000001 6742c028da01e0089f95 00000001 68ce3c80'),
    size: { width: 1920, height: 1080 },
  },
  // Its second slice does not start at macroblock 0.
  { kind: 'key', data: bytes('00000001 6588aa 000001 6541bb') },
  { kind: 'delta', data: bytes('000001 419a00000301') },
  { kind: 'delta', data: bytes('00000001 419bcc') },
];
const STREAM = Buffer.concat([
  Buffer.from('WARNING: retrying\n'),
  ...PACKETS.map(({ data }) => data),
]);

it('finds the same packets however the bytes arrive', () => {
  const cuts = fc.uniqueArray(fc.nat(STREAM.length)).map((list) => list.toSorted((a, b) => a - b));
  for (const at of fc.sample(cuts, { seed: 1, numRuns: 300 })) {
    const splitter = new AnnexBSplitter();
    const chunks = [0, ...at].map((start, index) => STREAM.subarray(start, at[index]));
    const arrived = [...chunks.flatMap((chunk) => splitter.push(chunk, 0)), ...splitter.flush()];
    expect(arrived.map(({ packet }) => packet)).toEqual(PACKETS);
  }
});

it('dates a picture by its own arrival, not by that of the next', () => {
  const splitter = new AnnexBSplitter();
  splitter.push(PACKETS[2].data, 100);
  expect(splitter.push(PACKETS[3].data, 9000)).toMatchObject([{ at: 100 }]);
});
