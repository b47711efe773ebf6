import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { formatLabels, labelAround, parseLabels } from './labels.ts';

describe('label files', () => {
  it('reads lines as other tools write them', () => {
    expect(parseLabels('1 0.5 .25 1e-1 1\r\n\r\n 0.0\t0 1 0.2 0.3 \r', 'a.txt', 2)).toEqual([
      { classId: 1, place: [0.5, 0.25, 0.1, 1] },
      { classId: 0, place: [0, 1, 0.2, 0.3] },
    ]);
    expect(parseLabels('\n', 'a.txt', 2)).toEqual([]);
  });

  it.each([
    ['0 0.5 0.5 0.1', 'five numbers'],
    ['0 0,5 0,5 0,1 0,1', 'five numbers'],
    ['coin 0.5 0.5 0.1 0.1', 'five numbers'],
    ['2 0.5 0.5 0.1 0.1', 'no class 2: the ids go from 0 to 1'],
    ['0.5 0.5 0.5 0.1 0.1', 'no class 0.5'],
    ['0 360 640 40 40', 'fractions from 0 to 1'],
    ['0 0.5 0.5 0 0.1', 'no area'],
  ])('refuses %j, and names its line', (line, why) => {
    const parse = () => parseLabels(`0 0.5 0.5 0.1 0.1\n\n${line}`, 'a.txt', 2);
    expect(parse).toThrow(new RegExp(`^a.txt:3: .*${why}`));
  });

  it('clips a box, and drops one of under two pixels', () => {
    const image = { width: 100, height: 200 };
    expect(formatLabels([labelAround(3, [-10, 150, 20, 250], image)])).toBe(
      '3 0.100000 0.875000 0.200000 0.250000\n',
    );
    expect(labelAround(0, [99, 0, 150, 50], image)).toBeUndefined();
  });

  it('reads back any box that it writes', () => {
    const at = fc.integer({ min: -500, max: 3000 });
    const property = fc.property(fc.tuple(at, at, at, at), ([a, b, c, d]) => {
      const box = [Math.min(a, c), Math.min(b, d), Math.max(a, c), Math.max(b, d)];
      const label = labelAround(1, box, { width: 1080, height: 2400 });
      fc.pre(label !== undefined);
      const [{ place }] = parseLabels(formatLabels([label]), 'a.txt', 2);
      expect((place[0] - place[2] / 2) * 1080).toBeCloseTo(Math.max(0, box[0]), 1);
      expect((place[1] + place[3] / 2) * 2400).toBeCloseTo(Math.min(2400, box[3]), 1);
    });
    fc.assert(property, { seed: 1 });
  });
});
