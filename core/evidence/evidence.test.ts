import { relative } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../../testing/scratch.ts';
import { markup } from './report/markup.ts';
import { createRunFolder, safeName } from './run-folder.ts';

describe('a run folder', () => {
  it('is named by local date, device and time', () => {
    const root = scratchFolder();
    const { path } = createRunFolder(root, '127.0.0.1:5555', new Date(2026, 2, 4, 5, 6, 7));
    expect(relative(root, path)).toMatch(/^20260304.127\.0\.0\.1_5555.050607_[\da-f]{6}$/);
  });
});

describe('safeName', () => {
  it.each([
    ['..', '._'],
    ['', '_'],
    ['NUL', '_NUL'],
    ['a b/c', 'a_b_c'],
  ])('makes %j into %j', (text, name) => {
    expect(safeName(text)).toBe(name);
  });

  it('gives a legal name for any text', () => {
    const isLegal = (name) =>
      /^[^\\/:*?"<>|\p{Cc}]+(?<![. ])$/u.test(name) && Buffer.byteLength(name) < 250;
    const names = fc.string({ unit: 'binary', maxLength: 300 }).map(safeName);
    expect(fc.sample(names, { seed: 1, numRuns: 300 }).filter((name) => !isLegal(name))).toEqual(
      [],
    );
  });
});

describe('markup', () => {
  it('escapes values, but not markup inside markup', () => {
    const inner = markup`<b>${'<i a="1">&\u0000'}</b>`;
    expect(markup`<p>${[inner, null, 0]}</p>`.text).toBe(
      '<p><b>&lt;i a=&quot;1&quot;&gt;&amp;\ufffd</b>0</p>',
    );
  });
});
