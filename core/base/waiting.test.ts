import { getEventListeners } from 'node:events';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { systemClock } from './clock.ts';
import { Pulse, sleep, unstoppable, withDeadline } from './waiting.ts';

const DAY_MS = 86_400_000;
const error = () => new Error('too slow');
const never = () => new Promise(() => {});

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] }));
afterEach(() => void vi.useRealTimers());

describe('Pulse', () => {
  it('wakes each waiter when its own condition holds, or at its deadline', async () => {
    const pulse = new Pulse(systemClock);
    const signal = unstoppable();
    let count = 0;
    const waits = [1, 2].map((n) => pulse.until(() => count >= n, systemClock.now() + 50, signal));
    count = 1;
    pulse.fire();
    await vi.advanceTimersByTimeAsync(50);
    expect(await Promise.all(waits)).toEqual([true, false]);
    expect(getEventListeners(signal, 'abort')).toEqual([]);
  });

  it('rejects with the reason of a stop, and drops its timer', async () => {
    const stop = new AbortController();
    const wait = new Pulse(systemClock).until(() => false, Infinity, stop.signal);
    stop.abort(new Error('stopped'));
    await expect(wait).rejects.toThrow('stopped');
    expect(vi.getTimerCount()).toBe(0);
  });
});

describe('withDeadline', () => {
  it('gives up on work that never ends, and tells it so', async () => {
    const work = vi.fn(never);
    const outcome = withDeadline({ ms: 50, signal: unstoppable(), error }, work).catch(String);
    await vi.advanceTimersByTimeAsync(50);
    expect(await outcome).toBe('Error: too slow');
    expect(work.mock.calls[0][0].aborted).toBe(true);
  });

  it('passes a stop on, and starts nothing after one', async () => {
    const stop = new AbortController();
    const work = vi.fn(never);
    const deadline = { ms: 50, signal: stop.signal, error };
    const outcome = withDeadline(deadline, work);
    stop.abort(new Error('stopped'));
    await expect(outcome).rejects.toThrow('stopped');
    await expect(withDeadline(deadline, work)).rejects.toThrow('stopped');
    expect(work).toHaveBeenCalledOnce();
    expect(vi.getTimerCount()).toBe(0);
  });

  it('keeps a deadline that is too far off for one timer', async () => {
    const outcome = withDeadline({ ms: 40 * DAY_MS, signal: unstoppable(), error }, (signal) =>
      sleep(systemClock, 30 * DAY_MS, signal).then(() => 'done'),
    ).catch(String);
    await vi.advanceTimersByTimeAsync(30 * DAY_MS);
    expect(await outcome).toBe('done');
  });
});
