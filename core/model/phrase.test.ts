import { expect, it } from 'vitest';
import { parsePhrase } from './phrase.ts';

it.each([
  ['TAP 10 20', [{ kind: 'tap', x: 10, y: 20 }]],
  ['点击10，20', [{ kind: 'tap', x: 10, y: 20 }]],
  ['tap 100', [{ kind: 'label', label: '100' }]],
  ['click "Claim all"', [{ kind: 'label', label: 'Claim all' }]],
  ['swipe 1 2 3 4', [{ kind: 'drag', x1: 1, y1: 2, x2: 3, y2: 4, duration_ms: 500 }]],
  ['滑动 1 2 3 4 90', [{ kind: 'drag', x1: 1, y1: 2, x2: 3, y2: 4, duration_ms: 90 }]],
  ["input tap 1 2; it's", [{ kind: 'type', text: "tap 1 2; it's" }]],
  [
    '在名字输入小明',
    [
      { kind: 'label', label: '名字' },
      { kind: 'type', text: '小明' },
    ],
  ],
  ['swipe 1 2 3', []],
  ['tapestry', []],
])('understands %s', (phrase, moves) => {
  expect(parsePhrase(phrase)).toEqual(moves);
});
