import fc from 'fast-check';
import { expect, it } from 'vitest';
import { decodeMessage, encodeMessage } from './wire.ts';

const across = (output) => decodeMessage(encodeMessage({ kind: 'result', id: 1, output })).output;

it('carries any JSON value', () => {
  const property = fc.property(fc.jsonValue({ maxDepth: 4 }), (value) => {
    expect(JSON.stringify(across(value))).toBe(JSON.stringify(value));
  });
  fc.assert(property, { seed: 1 });
});

it('carries bytes, leaves out what is undefined, and takes __proto__ for a name', () => {
  const stats = JSON.parse('{"__proto__": {"hits": 2}}');
  const got = across({ png: Buffer.from([1, 2]), absent: undefined, stats });
  expect(Object.keys(got)).toEqual(['png', 'stats']);
  expect([...got.png]).toEqual([1, 2]);
  expect(Object.entries(got.stats)).toEqual([['__proto__', { hits: 2 }]]);
  expect(got.stats.hits).toBeUndefined();
});
