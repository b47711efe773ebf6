import { expect, it } from 'vitest';
import { FrameMeter } from './frame-meter.ts';

/** Frames 20 ms apart, with both ends. */
const steady = (from, to) => Array.from({ length: (to - from) / 20 + 1 }, (_, n) => from + n * 20);
const SMOOTH = { fps: 50, longFrames: 0 };

function ratesOf(...tables) {
  const meter = new FrameMeter();
  return tables.map((table) => meter.add(table));
}

it('counts a long frame once, although two tables hold it', () => {
  const all = [...steady(0, 1000), ...steady(1520, 3000)];
  const until = (end) => all.filter((time) => time <= end);
  expect(ratesOf(until(1000), until(2000), until(3000))).toEqual([
    null,
    { fps: 25, longFrames: 1 },
    SMOOTH,
  ]);
});

it('takes loading for no rate and no long frame', () => {
  const tables = [[], [100], [100, 700], [100, 700, ...steady(1200, 2400)]];
  expect(ratesOf(...tables)).toEqual([null, null, null, SMOOTH]);
});

it('takes a still surface for no rate, and its pause for no long frame', () => {
  const before = steady(0, 1000);
  const after = [...before, ...steady(2500, 3000)];
  expect(ratesOf(before, before, [], after)).toEqual([null, null, null, SMOOTH]);
});

it('makes no gap of frames that left the table unseen', () => {
  expect(ratesOf(steady(0, 1000), steady(1400, 2400))).toEqual([null, SMOOTH]);
});
