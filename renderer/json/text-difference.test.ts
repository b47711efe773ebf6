import fc from 'fast-check';
import { expect, it } from 'vitest';
import { differenceOf } from './text-difference.ts';

it('replaces only what differs', () => {
  expect(differenceOf('{"a": 10}', '{"a": 250}')).toEqual({ start: 6, end: 7, text: '25' });
});

it('gives the new text, and cuts no character or line end in two', () => {
  const text = fc.string({ unit: fc.constantFrom('a', '\r\n', '😀', '😁', '🈀', '商') });
  const property = fc.property(text, text, (before, after) => {
    const { start, end, text: inserted } = differenceOf(before, after);
    const parts = [before.slice(0, start), inserted, before.slice(end)];
    expect(parts.join('')).toBe(after);
    expect(parts.filter((part) => !part.isWellFormed() || part.startsWith('\n'))).toEqual([]);
  });
  fc.assert(property, { seed: 1 });
});
