/** Time as an argument, so that logic can be tested without waiting. */
export interface Clock {
  /** Monotonic milliseconds. */
  now(): number;
  date(): Date;
  /** Calls back once `now()` has reached `time`. Returns a function that cancels. */
  at(time: number, callback: () => void): () => void;
}

const LONGEST_TIMER_MS = 2 ** 31 - 1;

export const systemClock: Clock = {
  now: () => performance.now(),
  date: () => new Date(),
  at(time, callback) {
    // Node's timers can fire early, and overflow after 24 days: check, and arm again.
    const arm = (): NodeJS.Timeout => {
      const delay = Math.min(Math.max(time - performance.now(), 0), LONGEST_TIMER_MS);
      return setTimeout(() => {
        if (performance.now() >= time) callback();
        else timer = arm();
      }, delay);
    };
    let timer = arm();
    return () => clearTimeout(timer);
  },
};

/** ISO 8601 in local time, with its offset. */
export function localIsoTime(date: Date): string {
  const offset = -date.getTimezoneOffset();
  const local = new Date(date.getTime() + offset * 60_000).toISOString().slice(0, -1);
  const hours = String(Math.floor(Math.abs(offset) / 60)).padStart(2, '0');
  const minutes = String(Math.abs(offset) % 60).padStart(2, '0');
  return `${local}${offset < 0 ? '-' : '+'}${hours}:${minutes}`;
}

export const DAY_MS = 24 * 60 * 60 * 1000;
