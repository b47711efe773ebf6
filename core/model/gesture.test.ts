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

it("makes a straight swipe of a thumb's arc, and keeps the path of a detour", () => {
  const via = (point, end) => gestureThrough([[[300, 900]], [point], [end]]);
  expect(via([360, 700], [300, 500])).toEqual({
    kind: 'swipe',
    from: [300, 900],
    to: [300, 500],
    ms: 300,
  });
  expect(via([600, 900], [600, 500]).kind).toBe('fingers');
  expect(via([300, 500], [300, 900]).kind).toBe('fingers');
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
