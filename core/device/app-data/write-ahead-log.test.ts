import { inflateSync } from 'node:zlib';
import fc from 'fast-check';
import initSqlJs from 'sql.js';
import { expect, it } from 'vitest';
import { withLogApplied } from './write-ahead-log.ts';

// Written by SQLite, and copied while open: one row before a checkpoint, and two after it.
const unpacked = (text) => inflateSync(Buffer.from(text, 'base64'));
const DATABASE = unpacked(
  'eNoLDvTJLElVSMsvyk0sUTBmYGJgYmJwUFBgYAAyIRgGGIGYBY1PCDAx6CUz8oIUM15jAKJRQBegwcgmLizMaFmSmJSTmpSYDkRMzkGujiGuCiGOTj6uCkABDWC852pC4uYbAxCNghEDOBiZJItL8otSUwADWBhK',
);
const LOG = unpacked(
  'eNozr2drYtB9JMHAwMQABIx/Polzfzz71/bBo2/813fNXsoAkWCCiX9+FXho1nTzqbwgQca3DIzfgMQoGN6AnYlJPC2zqLiEg5FJsrgkvyg1BT1diM/QKLhUXD4flC6YGR+D0wWQGgXDD3AwAxNBanJ+XgqWdAEAIPsy7w==',
);

const { Database } = await initSqlJs();

function itemsWith(log) {
  const copy = new Database(withLogApplied(DATABASE, log));
  const items = copy.exec('SELECT item FROM bag')[0].values.flat();
  copy.close();
  return items;
}

it('has the rows that are only in the log', () => {
  expect(itemsWith(Buffer.alloc(0))).toEqual(['stored']);
  expect(itemsWith(LOG)).toEqual(['stored', 'first', 'second']);
});

it('keeps only the transactions before any cut or damage', () => {
  const endOfFirst = 32 + 24 + 512;
  const property = fc.property(fc.nat(LOG.length - 1), (at) => {
    const expected = at < endOfFirst ? ['stored'] : ['stored', 'first'];
    expect(itemsWith(LOG.subarray(0, at))).toEqual(expected);
    expect(itemsWith(LOG.map((byte, index) => (index === at ? ~byte : byte)))).toEqual(expected);
  });
  fc.assert(property, { seed: 1 });
});
