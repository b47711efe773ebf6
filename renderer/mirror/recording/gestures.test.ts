import { expect, it } from 'vitest';
import { GestureReader } from './gestures.ts';

/** Each gesture, with the index of the event that began it. */
function gesturesOf(events) {
  const gestures = [];
  let index = 0;
  const reader = new GestureReader(
    () => index,
    (gesture, began) => gestures.push({ ...gesture, began }),
    24,
  );
  for (; index < events.length; index++) reader.read(events[index]);
  reader.flush();
  return gestures;
}

const stroke = (to, held_ms) => [
  { kind: 'down', point: [100, 100] },
  { kind: 'up', point: to, held_ms },
];
const typed = (text) => Array.from(text, (each) => ({ kind: 'text', text: each }));
const backspace = { kind: 'key', keycode: 67 };

it('tells taps, long presses and swipes apart, each from the moment of its touch', () => {
  const events = [
    ...stroke([110, 100], 80),
    ...stroke([100, 100], 700),
    ...stroke([100, 400], 700),
  ];
  expect(gesturesOf(events)).toEqual([
    { kind: 'tap', point: [100, 100], began: 0 },
    { kind: 'long-press', point: [100, 100], ms: 700, began: 2 },
    { kind: 'swipe', from: [100, 100], to: [100, 400], ms: 700, began: 4 },
  ]);
});

it('makes one text of typing, with its corrections applied', () => {
  expect(gesturesOf([backspace, ...typed('Mo 岛x'), backspace, ...typed(' ')])).toEqual([
    { ...backspace, began: 0 },
    { kind: 'text', text: 'Mo 岛', began: 1 },
    { kind: 'key', keycode: 62, began: 1 },
  ]);
});
