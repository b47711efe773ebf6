import { expect, it } from 'vitest';
import { gestureOf } from './gesture.ts';
import { nameTouch } from './touch.ts';

function gestureThrough(places, gapMs = 100) {
  const frames = [...places, []].map((points, index) => ({
    delay_ms: index === 0 ? 0 : gapMs,
    pointers: points.map(([x, y], id) => ({ id, x, y })),
  }));
  return gestureOf(nameTouch(frames));
}

it("makes a drag of a thumb's even arc, and keeps the frames of what a drag would not imitate", () => {
  const swipe = (placeAt) =>
    gestureThrough(
      Array.from({ length: 41 }, (_, step) => [placeAt(step / 40).map(Math.round)]),
      10,
    );
  const bowed = (by) => swipe((t) => [300 + by * Math.sin(t * Math.PI), 900 - 400 * t]);
  expect(bowed(60)).toEqual({ kind: 'swipe', from: [300, 900], to: [300, 500], ms: 410 });
  expect(bowed(200).kind).toBe('fingers');

  const there = (t) => [300, 900 - 400 * t];
  const andBack = swipe((t) => there(Math.sin(t * Math.PI)));
  const flung = swipe((t) => there(t ** 3));
  const heldAtItsEnd = swipe((t) => there(Math.min(1, 2 * t)));
  expect([andBack, flung, heldAtItsEnd].map(({ kind }) => kind)).toEqual(Array(3).fill('fingers'));
});

it("thins a fast panel's frames, and keeps their time and where each finger came and went", () => {
  const places = Array.from({ length: 101 }, (_, x) =>
    x < 10
      ? [[x, 0]]
      : [
          [x, 0],
          [x, 50],
        ],
  );
  const { frames } = gestureThrough(places, 2);
  expect(frames.length).toBeLessThan(20);
  expect(frames.reduce((sum, { delay_ms }) => sum + delay_ms, 0)).toBe(202);
  const withTwo = frames.filter(({ pointers }) => pointers.length === 2);
  expect([withTwo[0], withTwo.at(-1)].map(({ pointers }) => pointers[1].x)).toEqual([10, 100]);
  expect(frames.at(-1).pointers).toEqual([]);
});
