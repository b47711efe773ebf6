import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parsePreferences, withPreference } from './preferences.ts';

const ANDROIDS = `<?xml version='1.0' encoding='utf-8' standalone='yes' ?>
<map>
    <long name="seed" value="9007199254740993" />
    <float name="volume" value="1.0" />
    <set name="seen">
        <string>a &amp; b</string>
    </set>
</map>`;

const valuesOf = (xml) =>
  Object.fromEntries(parsePreferences(xml, 'f').map(({ key, value }) => [key, value]));
const changed = (change) => withPreference(parsePreferences(ANDROIDS, 'f'), change);

it('any value is read back as it was set, and the others stay as they were', () => {
  const text = fc.string({ unit: fc.constantFrom(...'<>&"\'\n\r\t ]a'.split(''), '灯', '💗') });
  const value = fc.oneof(text, fc.integer(), fc.boolean(), fc.array(text));
  const property = fc.property(text, value, (key, set) => {
    expect(valuesOf(changed({ key, value: set }))).toEqual({ ...valuesOf(ANDROIDS), [key]: set });
  });
  fc.assert(property, { seed: 1 });
});

it("keeps a key's type, since an app crashes on another", () => {
  expect(valuesOf(ANDROIDS)).toEqual({ seed: '9007199254740993', volume: 1, seen: ['a & b'] });
  expect(changed({ key: 'volume', value: 2 })).toContain('<float name="volume" value="2" />');
  expect(() => changed({ key: 'seed', value: true })).toThrow('is of type long');
  expect(() => changed({ key: 'new', value: 2 ** 31 })).toThrow('is of type int');
  expect(() => parsePreferences(ANDROIDS.slice(0, -20), 'f')).toThrow('not a whole');
});
