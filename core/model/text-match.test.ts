import { expect, it } from 'vitest';
import { findText, similarity } from './text-match.ts';

const find = (query, texts) => findText({ threshold: 0.65, ...query }, texts, (text) => [text]);

it.each([
  ['wikimedia', 'wikimania', 14 / 18],
  ['gestalt pattern matching', 'gestalt practice', 24 / 40],
  ['gestalt practice', 'gestalt pattern matching', 26 / 40],
  ['💗a', '💗b', 0.5],
  ['abc', 'xyz', 0],
])('gives %j and %j their Ratcliff/Obershelp similarity', (a, b, expected) => {
  expect(similarity(a, b)).toBe(expected);
});

it.each([
  [undefined, 'Claim all', 'ＣＬＡＩＭ\u3000ALL', 1],
  [undefined, '领取', '一键 领取', 0.9],
  [undefined, 'Start', 'Stort', 0.8],
  [undefined, 'Start', 'Stop', undefined],
  [undefined, 'a.*', 'abcdef', undefined],
  [undefined, 'Floor 7', 'Floor 8', undefined],
  [undefined, 'Floor 7', 'Floor 70', undefined],
  [undefined, 'Floor 7', 'Floor ７ 0', 0.9],
  [undefined, 'Stage 1-2', 'Stage 2-1', undefined],
  [undefined, '1 000', '1000', 1],
  ['fuzzy', 'Start', 'Stort', 0.8],
  ['exact', 'Start', 's tart', 1],
  ['exact', 'Start', 'Restart', undefined],
  ['contains', 'Start', 'Restart', 0.9],
  ['contains', 'Start', 'Stort', undefined],
  ['regex', String.raw`^level \d+$`, 'Level１２', 1],
  ['regex', String.raw`^level \d+$`, 'Level up', undefined],
])('in mode %s, scores %j against %j as %s', (match, expected, text, score) => {
  expect(find({ expected, match }, [text])[0]?.score).toBe(score);
});

it('ranks by tier, then score, then order', () => {
  const texts = ['Xontinux', 'Continu', 'Continue?', 'Continue!', 'continue'];
  const ranked = find({ expected: 'Continue' }, texts).map(({ text }) => text);
  expect(ranked).toEqual(['continue', 'Continue?', 'Continue!', 'Continu', 'Xontinux']);
});
