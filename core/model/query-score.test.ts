import { expect, it } from 'vitest';
import { ALL_WORDS_SCORE, scoreQuery } from './query-score.ts';

it.each([
  ['harbor lights by mira vale', ['Harbor Lights', 'Mira Vale'], true],
  ['cafe zoe', ['Café on the Quay', 'Zoë'], true],
  ['dont stop', ['Don’t Stop'], true],
  ['star compass', ['StarCompass', '900'], true],
  ['灯塔', ['灯塔之歌'], true],
  ['Harbor Lights', ['Harbor Nights'], false],
  ['Harbor Lights Live Mira Vale', ['Harbor Lights', 'Mira Vale'], false],
  ['Waltz No. 2', ['Waltz No. 12'], false],
  ['Stage 2-1', ['Stage 2–1'], true],
  ['Stage 2-1', ['Stage 1-2'], false],
  ['Stage 2', ['Stage 1-2'], false],
  ['Stage 1 2', ['Stage 12'], false],
  ['Act 2 Scene 1', ['Act 1 Scene 2'], false],
  ['灯塔之歌林雨', ['灯塔之歌', '林雨'], true],
  ['大地', ['地下大厅'], false],
  ['rain', ['Train'], false],
  ['?', ['?'], false],
])('%s against %j is good enough: %s', (query, texts, isGood) => {
  expect(scoreQuery(query, texts) >= ALL_WORDS_SCORE).toBe(isGood);
});

it('prefers the title that has no other words', () => {
  expect(scoreQuery('Tides', ['Tides', 'Mira'])).toBe(1);
  expect(scoreQuery('Tides', ['Tides (Live)', 'Mira'])).toBeCloseTo(0.9);
});
