import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { changeRatio, isUnchanged, stillFrame } from './frame.ts';
import { cutOut } from './picture.ts';
import { readGrey, readRgb } from './pixels.ts';

function flatYuv([y, u, v], more = {}) {
  const data = Uint8Array.from([y, y, y, y, u, v]);
  return { format: 'i420', width: 2, height: 2, data, matrix: 'bt601', fullRange: false, ...more };
}

describe('readRgb', () => {
  // The standards' own values for pure red.
  it.each([
    [[81, 90, 240], {}],
    [[63, 102, 240], { matrix: 'bt709' }],
    [[76, 85, 255], { fullRange: true }],
  ])('turns %j %j into red', (yuv, colour) => {
    const [red, green, blue] = readRgb(flatYuv(yuv, colour), [0, 0, 1, 1]).data;
    expect(Math.max(255 - red, green, blue)).toBeLessThanOrEqual(1);
  });

  it('stretches limited-range luma to the whole of grey', () => {
    expect([16, 235].map((y) => readGrey(flatYuv([y, 128, 128]), [0, 0, 1, 1]).data[0])).toEqual([
      0, 255,
    ]);
  });

  it('shrinks by the mean of each square', () => {
    const data = Uint8Array.from([0, 0, 0, 0, 100, 0, 0, 0, 0, 40, 0, 0, 100, 0, 8, 0]);
    expect([
      ...readRgb({ format: 'rgba', width: 2, height: 2, data }, [0, 0, 2, 2], 2).data,
    ]).toEqual([50, 10, 2]);
  });
});

describe('cutOut', () => {
  it('keeps the very pixels of any box, also at odd places', () => {
    const corner = fc.nat(7);
    const side = fc.integer({ min: 1, max: 9 });
    const bytes = fc.uint8Array({ minLength: 1024, maxLength: 1024 });
    const sameness = fc.property(bytes, corner, corner, side, side, (data, x, y, width, height) => {
      const box = [x, y, x + width, y + height];
      const size = { width: 16, height: 16 };
      for (const picture of [
        flatYuv([], { ...size, data: data.slice(0, 384) }),
        { format: 'rgba', ...size, data },
      ]) {
        const cutout = cutOut(picture, box);
        expect(readRgb(cutout.picture, cutout.window)).toEqual(readRgb(picture, box));
      }
    });
    fc.assert(sameness, { seed: 1 });
  });
});

describe('change', () => {
  const withLuma = (...levels) =>
    flatYuv([], { fullRange: true, data: Uint8Array.from([...levels, 128, 128]) });
  const before = withLuma(100, 100, 100, 100);

  it('is the fraction of pixels that differ by 16 levels or more', () => {
    const after = stillFrame(withLuma(116, 115, 100, 100));
    expect(changeRatio(stillFrame(before), after)).toBe(0.25);
    expect(changeRatio(stillFrame(before), after, [0, 1, 2, 2])).toBe(0);
  });

  it('is whole when the size differs', () => {
    const other = { format: 'rgba', width: 1, height: 1, data: new Uint8Array(4) };
    expect(changeRatio(stillFrame(before), stillFrame(other))).toBe(1);
  });

  it("forgives a codec's noise but not a change of colour alone", () => {
    const whole = (picture) => cutOut(picture, [0, 0, 2, 2]);
    expect(isUnchanged(whole(before), whole(withLuma(103, 97, 100, 100)))).toBe(true);
    expect(isUnchanged(whole(before), whole(flatYuv([100, 128, 160])))).toBe(false);
  });
});
