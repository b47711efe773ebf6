import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { groupOf, splitFrames } from './split.ts';

const frame = fc.record({
  name: fc.tuple(fc.nat(12), fc.nat(30)).map(([scene, number]) => `s${scene}_${number + 10}`),
  classIds: fc.array(fc.nat(3), { maxLength: 3 }),
});
const frames = fc.uniqueArray(frame, { selector: ({ name }) => name, maxLength: 60, size: 'max' });
const options = fc.record({ ratio: fc.nat(9).map((tenths) => tenths / 10), seed: fc.nat() });
const sidesOf = (placed) => Object.fromEntries(placed.map(({ name, split }) => [name, split]));
const validated = (placed) => placed.filter(({ split }) => split === 'val').map(({ name }) => name);
const singles = (count) =>
  Array.from({ length: count }, (_, at) => ({ name: `frame${at}`, classIds: [0] }));

describe('the split', () => {
  it('groups by a trailing number of two digits or more', () => {
    expect(['a_01', 'a_1', 'a_01_002', 'a01'].map(groupOf)).toEqual(['a', 'a_1', 'a_01', 'a01']);
  });

  it('is the same in whatever order the frames come', () => {
    const property = fc.property(frames, options, (added, chosen) => {
      expect(sidesOf(splitFrames([], added.toReversed(), chosen))).toEqual(
        sidesOf(splitFrames([], added, chosen)),
      );
    });
    fc.assert(property, { seed: 1 });
  });

  it('keeps a group on one side over two merges, and trains on negatives and on every class', () => {
    const property = fc.property(frames, fc.nat(60), options, (all, cut, chosen) => {
      const base = splitFrames([], all.slice(0, cut), chosen);
      const merged = [...base, ...splitFrames(base, all.slice(cut), { ...chosen, seed: 7 })];
      const groupsOn = (side) =>
        merged
          .filter(({ split, classIds }) => split === side && classIds.length > 0)
          .map(({ name }) => groupOf(name));
      expect(groupsOn('val').filter((group) => groupsOn('train').includes(group))).toEqual([]);
      expect(validated(merged.filter(({ classIds }) => classIds.length === 0))).toEqual([]);

      const classes = (placed) => new Set(placed.flatMap(({ classIds }) => classIds));
      expect(classes(base.filter(({ split }) => split === 'train'))).toEqual(classes(base));
    });
    fc.assert(property, { seed: 1 });
  });

  it('fills to the ratio, with frames that the seed chooses', () => {
    const chosen = (seed) => validated(splitFrames([], singles(100), { ratio: 0.15, seed }));
    expect(chosen(0)).toHaveLength(15);
    expect(chosen(1)).not.toEqual(chosen(0));
  });

  it('validates on a rare class before anything else', () => {
    const rare = ['x', 'y'].map((name) => ({ name, classIds: [0, 1] }));
    const placed = splitFrames([], [...singles(50), ...rare], { ratio: 0, seed: 0 });
    expect(validated(placed)).toEqual([expect.stringMatching(/^[xy]$/)]);
  });
});
