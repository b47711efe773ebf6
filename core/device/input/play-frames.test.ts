import { describe, expect, it } from 'vitest';
import { VirtualClock } from '../../../testing/virtual-clock.ts';
import { unstoppable } from '../../base/waiting.ts';
import { swipeFrames } from './gestures.ts';
import { playFrames } from './play-frames.ts';

const STALL_MS = 100;

/** When each frame and the last lift go out, if the process stalls just before one frame does. */
async function timesOf(frames, stalledFrame) {
  const virtual = new VirtualClock();
  let lostMs = 0;
  const clock = {
    now: () => virtual.now() + lostMs,
    at: (time, callback) => virtual.at(time - lostMs, callback),
  };
  const times = [];
  const place = () => {
    if (times.length === stalledFrame) lostMs += STALL_MS;
    times.push(clock.now());
  };
  await virtual.run(playFrames(frames, unstoppable(), place, clock));
  return times;
}

const frame = (delay_ms, ...xs) => ({ delay_ms, pointers: xs.map((x, id) => ({ id, x, y: 0 })) });

describe('on a busy computer', () => {
  it('holds a late tap for its whole time', async () => {
    expect(await timesOf(swipeFrames([5, 5], [5, 5], 50), 0)).toEqual([100, 150, 150]);
  });

  it('keeps the gap of a double tap', async () => {
    const frames = [frame(0, 5), frame(50), frame(80, 5), frame(50)];
    expect(await timesOf(frames, 1)).toEqual([0, 150, 230, 280]);
  });

  it('holds a second finger that came down late', async () => {
    const frames = [frame(0, 5), frame(50, 6, 9), frame(50, 7)];
    expect(await timesOf(frames, 1)).toEqual([0, 150, 200, 200]);
  });

  it('does not rush a swipe that began late', async () => {
    const frames = swipeFrames([0, 0], [30, 0], 48);
    expect(await timesOf(frames, 0)).toEqual([100, 116, 132, 148, 148]);
  });

  it('catches up within a glide, but not in the rest that ends it', async () => {
    const frames = [frame(0, 0), frame(60, 1), frame(60, 2), frame(60, 3), frame(200, 3)];
    expect(await timesOf(frames, 2)).toEqual([0, 60, 220, 220, 420, 420]);
  });
});
