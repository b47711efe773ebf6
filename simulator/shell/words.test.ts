import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseScript } from './syntax.ts';
import { expand, ShellSyntaxError, tokenize } from './words.ts';

const VARIABLES = { two: ' x  y ', none: '' };
const split = (script) =>
  tokenize(script).flatMap((word) => expand(word, (name) => VARIABLES[name] ?? ''));

it.each([
  [`a  'b c' "d e"`, ['a', 'b c', 'd e']],
  [`'it'\\''s'`, ["it's"]],
  [`'' "" $none "$none"`, ['', '', '']],
  [`a$two"b" "$two" '$two' \\$two`, ['a', 'x', 'y', 'b', ' x  y ', '$two', '$two']],
  [`"\\a\\"\\$" a#b #c`, ['\\a"$', 'a#b']],
  ['pkg/.Main$Inner 5$', ['pkg/.Main', '5$']],
])('splits %s', (script, words) => {
  expect(split(script)).toEqual(words);
});

it.each([`'open`, '"open', 'a (b)', 'a &&', '; a', 'a | | b', 'a >', '`a`', '"$(a)"'])(
  'refuses %s',
  (script) => {
    expect(() => parseScript(script)).toThrow(ShellSyntaxError);
  },
);

it('gives back any words that were single-quoted', () => {
  const quote = (word) => `'${word.replaceAll("'", "'\\''")}'`;
  const word = fc.oneof(fc.string(), fc.string({ unit: 'grapheme' }));
  const property = fc.property(fc.array(word), (words) => {
    expect(split(words.map(quote).join(' '))).toEqual(words);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

it.skipIf(process.platform === 'win32')('splits as the sh of this machine does', () => {
  const pieces = [
    'a',
    '勇',
    ' ',
    '\t',
    "'",
    '"',
    '\\ ',
    '\\"',
    "\\'",
    '\\\\',
    '${two}',
    '${none}',
    '%s',
  ];
  const script = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((all) => all.join(''));
  const ours = (text) => {
    try {
      return split(text);
    } catch {
      return 'refused';
    }
  };
  const property = fc.property(script, (text) => {
    const sh = spawnSync('/bin/sh', ['-c', `printf '%s\\n' first ${text}`], { env: VARIABLES });
    const theirs = sh.status === 0 ? sh.stdout.toString().split('\n').slice(1, -1) : 'refused';
    expect(ours(text)).toEqual(theirs);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
