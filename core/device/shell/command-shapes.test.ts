import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { textArguments } from '../input/shell-input.ts';
import { shapes } from './command-shapes.ts';
import { quote } from './shell-line.ts';

/** The arguments that `input` gets when a real shell runs the lines. */
function argumentsOf(lines) {
  const input = [String.raw`input() { shift; printf '%s\0' "$@"; }`, ...lines].join('\n');
  return execFileSync('sh', { input, encoding: 'utf8' }).split('\0').slice(0, -1);
}

const textOf = (signs, ...units) =>
  fc.string({ unit: fc.constantFrom(...signs.split(''), ...units), size: 'medium' });

describe.skipIf(process.platform === 'win32')('through a real sh', () => {
  it('any word arrives as it is', () => {
    const words = fc.array(textOf('\'"\\$`;&|*?~#!(){} \n\t', '$0', '中', '💗'), {
      minLength: 1,
    });
    const property = fc.property(words, (sent) => {
      expect(argumentsOf([`input text ${sent.map(quote).join(' ')}`])).toEqual(sent);
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it('any ASCII text is typed as it is, although input reads %s as a space', () => {
    const property = fc.property(textOf('%s \'"\\$-', '%s', 'x'.repeat(499)), (text) => {
      const received = argumentsOf(textArguments(text).map((part) => shapes.text(part).line));
      expect(received.map((part) => part.replaceAll('%s', ' ')).join('')).toBe(text);
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });
});

it('refuses a NUL, and a package that would pass for an option', () => {
  expect(() => quote('a\0b')).toThrow('NUL');
  expect(() => shapes.forceStop('--user')).toThrow('is not a package');
});
