import fc from 'fast-check';
import { expect, it } from 'vitest';
import { holds, numberIn } from './readings.ts';

it.each([
  ['1,200', 1200],
  ['1.200', 1200],
  ['1.234.567,5', 1_234_567.5],
  ['12.5', 12.5],
  ['0.125', 0.125],
  ['1.2K', 1200],
  ['1.250M', 1_250_000],
  ['３万', 30_000],
  ['-40', -40],
  ['1.2.3', undefined],
  ['max', undefined],
])('reads %s as %s', (text, value) => {
  expect(numberIn(text)).toBe(value);
});

it('reads any whole number as English and German group it', () => {
  const property = fc.property(fc.integer(), fc.constantFrom('en', 'de'), (value, locale) => {
    expect(numberIn(value.toLocaleString(locale))).toBe(value);
  });
  fc.assert(property, { seed: 1 });
});

it('finds no order or difference in what is no number', () => {
  expect(holds({ is: 'less' }, 'max', '5')).toBe(false);
  expect(holds({ is: 'same', changed_by: 0 }, 'max', 'max')).toBe(false);
  expect(holds({ is: 'same' }, 'Max', 'max')).toBe(true);
});
