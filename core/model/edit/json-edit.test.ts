import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { describe, expect, it } from 'vitest';
import { editJson, setValue } from './json-edit.ts';

const TEXT = `// Head
{
  "b": 1.50, // why b
  /* about a */
  "a": { "x": [1, 2], "y": "\\u5546" },
  "list": [
    "one", // first
    "two" // second
  ],
}
`;

describe('setValue', () => {
  it.each([
    [['b'], 2, '"b": 1.50,', '"b": 2,'],
    [['a', 'x'], [2], '[1, 2]', '[2]'],
    [['a', 'x', 2], 3, '[1, 2]', '[1, 2, 3]'],
    [['a', 'z'], { k: [] }, '"\\u5546" }', '"\\u5546", "z": { "k": [] } }'],
    [['a', 'x'], undefined, '"x": [1, 2], ', ''],
    [['b'], undefined, '  "b": 1.50, // why b\n', ''],
    [['list', 0], undefined, '    "one", // first\n', ''],
    [['list', 1], undefined, '"one", // first\n    "two" // second', '"one" // first'],
    [['list', 2], 'three', '"two" // second', '"two", // second\n    "three"'],
    [['c', 'd'], true, '  ],\n', '  ],\n  "c": {\n    "d": true\n  },\n'],
    [['no', 'such'], undefined, '', ''],
  ])('at %j to %j changes only that', (path, value, before, after) => {
    expect(setValue(TEXT, path, value)).toBe(TEXT.replace(before, after));
  });

  it("follows a file's line ends and indent", () => {
    expect(setValue('{\r\n\t"a": 1\r\n}', ['b'], { c: 2 })).toBe(
      '{\r\n\t"a": 1,\r\n\t"b": {\r\n\t\t"c": 2\r\n\t}\r\n}',
    );
  });

  it('keeps the order of keys that look like numbers, and takes "__proto__" for a key', () => {
    expect(setValue('{ "2": 0, "1": 0 }', ['__proto__'], 1)).toBe(
      '{ "2": 0, "1": 0, "__proto__": 1 }',
    );
  });

  it('leaves text that does not parse alone', () => {
    expect(setValue('{ "a": ', ['a'], 1)).toBe('{ "a": ');
  });
});

it('turns any commented JSON into valid JSON with the data asked for', () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { depthSize: 'small' },
      fc.nat(3),
      fc.constantFrom('a,b', '// no', null),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom('a', 'b', 'c', '1'), tie('value'), { noNullPrototype: true }),
    ),
  }));
  const gaps = fc.infiniteStream(
    fc.constantFrom('', ' ', '\n  ', ' // c, ]\n', '/* , } */', ' /* c */\r\n'),
  );
  const write = (data, gap) => {
    if (typeof data !== 'object' || data === null) return JSON.stringify(data);
    const isList = Array.isArray(data);
    const members = Object.entries(data).map(
      ([key, item]) => gap() + (isList ? '' : `"${key}":${gap()}`) + write(item, gap) + gap(),
    );
    return isList ? `[${members.join(',')}${gap()}]` : `{${members.join(',')}${gap()}}`;
  };

  const property = fc.property(value, value, gaps, (before, after, stream) => {
    const text = write({ root: before }, () => stream.next().value);
    expect(editJson(text, () => {})).toBe(text);
    const errors = [];
    expect(parse(setValue(text, ['root'], after), errors)).toEqual({ root: after });
    expect(errors).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
