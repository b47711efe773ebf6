import { setImmediate } from 'node:timers/promises';
import type { Clock } from '../core/base/clock.ts';

/** A clock that jumps to the next timer whenever there is nothing else to do. */
export class VirtualClock implements Clock {
  #now = 0;
  readonly #timers = new Set<{ time: number; callback: () => void }>();

  now(): number {
    return this.#now;
  }

  date(): Date {
    return new Date(Date.UTC(2026, 0, 1) + this.#now);
  }

  at(time: number, callback: () => void): () => void {
    const timer = { time, callback };
    this.#timers.add(timer);
    return () => this.#timers.delete(timer);
  }

  /** Lets time pass until `work` is done. `work` must wait on nothing but this clock. */
  async run<T>(work: Promise<T>): Promise<T> {
    const done = work.then(
      () => true,
      () => true,
    );
    while (!(await Promise.race([done, setImmediate(false)]))) {
      const [next] = [...this.#timers].sort((a, b) => a.time - b.time);
      if (!next || next.time === Infinity) throw new Error('The work waits for ever.');
      this.#timers.delete(next);
      this.#now = Math.max(this.#now, next.time);
      next.callback();
    }
    return work;
  }
}
