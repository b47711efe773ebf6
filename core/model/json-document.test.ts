import fc from 'fast-check';
import { expect, it } from 'vitest';
import { JsonDocument } from './json-document.ts';

const parse = (text) => JsonDocument.parse('t.json', text);

it.each(['\n', '\r\n', '\r'])('reads comments and trailing commas, with %j line ends', (end) => {
  const document = parse(
    ['{ // why', '  "b": [1, /* c */ 2,],', '  "1": 0, "1": 3,', '}'].join(end),
  );
  expect(document.value).toEqual({ b: [1, 2], 1: 3 });
  expect(document.keysAt([])).toEqual(['b', '1', '1']);
  expect(document.locate(['b', 1])).toEqual({ line: 2, column: 20 });
  expect(document.locate(['b', 'absent'])).toEqual({ line: 2, column: 3 });
});

it.each([
  ['a missing comma', '{\n"a": 1\n"b": 2}', 3, 'a comma is missing'],
  ['curly quotes', '{\n“a”: 1}', 2, 'straight double quotes'],
  ['a Chinese comma', '["a"，"b"]', 1, 'unexpected "，"'],
  ['a no-break space', '{"a":\u00a01}', 1, 'no-break or wide space'],
  ['a Windows path', '{"a": "C:\\games"}', 1, 'a backslash'],
  ['nothing', ' \n', 1, 'The file is empty'],
  ['deep nesting', '['.repeat(2000) + ']'.repeat(2000), 1, 'nested more than 100 levels deep'],
  ['endless nesting', '['.repeat(100_000), 1, 'nested more than 100 levels deep'],
])('explains %s', (_, text, line, advice) => {
  const { file, line: found, message } = parse(text);
  expect([file, found, message]).toEqual(['t.json', line, expect.stringContaining(advice)]);
});

it('agrees with JSON.parse on any JSON', () => {
  const property = fc.property(fc.json(), (text) => {
    expect(JSON.stringify(parse(text).value)).toBe(JSON.stringify(JSON.parse(text)));
  });
  fc.assert(property, { seed: 1 });
});
