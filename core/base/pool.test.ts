import { expect, it, onTestFinished, vi } from 'vitest';
import { Pool } from './pool.ts';
import { unstoppable } from './waiting.ts';

function poolOfThings(idleMs) {
  const pool = new Pool(idleMs);
  const things = [];
  const open = async () => {
    const thing = { life: new AbortController(), closings: 0 };
    things.push(thing);
    return { value: thing, ended: thing.life.signal, close: async () => thing.closings++ };
  };
  const use = (work = async (thing) => thing) => pool.use('key', open, unstoppable(), work);
  return { pool, things, use };
}

it('shares one value among users that overlap, and closes it after the last', async () => {
  const { things, use } = poolOfThings(0);
  await use(async (outer) => {
    expect(await use()).toBe(outer);
    expect(outer.closings).toBe(0);
  });
  expect(things.map((thing) => thing.closings)).toEqual([1]);
});

it('opens afresh once a value has ended, though it still has a user', async () => {
  const { things, use } = poolOfThings(0);
  await use(async (lost) => {
    lost.life.abort();
    expect(await use()).not.toBe(lost);
  });
  expect(things.map((thing) => thing.closings)).toEqual([1, 1]);
});

it('keeps an unused value for a while', async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const { use } = poolOfThings(1000);
  const thing = await use();
  await vi.advanceTimersByTimeAsync(900);
  expect(await use()).toBe(thing);
  await vi.advanceTimersByTimeAsync(900);
  expect(thing.closings).toBe(0);
  await vi.advanceTimersByTimeAsync(200);
  expect(thing.closings).toBe(1);
});

it('does not remember a failure to open', async () => {
  const { pool, use } = poolOfThings(1000);
  const fail = () => Promise.reject(new Error('no'));
  await expect(pool.use('key', fail, unstoppable(), async () => {})).rejects.toThrow('no');
  const thing = await use();
  await pool.close();
  expect(thing.closings).toBe(1);
});
