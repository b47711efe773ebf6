import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readRgb } from '../pixels.ts';
import { allocate, withScratch } from './kernels.ts';
import { surfaceOf, toRgba } from './surface.ts';

it('converts any window of a video as the plain conversion does', () => {
  const side = fc.integer({ min: 1, max: 20 }).map((half) => half * 2);
  const bytes = fc.uint8Array({ minLength: 2400, maxLength: 2400 });
  const matrix = fc.constantFrom('bt601', 'bt709');
  const property = fc.property(
    side,
    side,
    bytes,
    matrix,
    fc.boolean(),
    (width, height, data, ...colour) => {
      const picture = {
        format: 'i420',
        width,
        height,
        data: data.subarray(0, width * height * 1.5),
        matrix: colour[0],
        fullRange: colour[1],
      };
      const window = [1, 1, width, height];
      const ours = withScratch(() => toRgba(surfaceOf({ picture, window }))).data.filter(
        (_, at) => at % 4 < 3,
      );
      const plain = readRgb(picture, window).data;
      expect(plain.filter((level, at) => Math.abs(level - ours[at]) > 1)).toHaveLength(0);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 50 });
});

it('frees its memory when the work ends, fails or is done waiting', async () => {
  const next = () => withScratch(() => allocate(1));
  const before = next();
  expect(() => withScratch(() => BigInt(allocate(1e6) + 0.5))).toThrow(RangeError);
  const waiting = withScratch(async () => allocate(1e6));
  expect(next()).toBeGreaterThan(before + 1e6);
  await waiting;
  expect(next()).toBe(before);
});
