import { type Clock, systemClock } from './clock.ts';

/** Lets any number of waiters sleep until a condition holds. Call `fire` when it may have changed. */
export class Pulse {
  readonly #waiters = new Set<() => void>();

  constructor(private readonly clock: Clock) {}

  fire(): void {
    for (const check of this.#waiters) check();
  }

  /** Resolves true once `condition` holds, or false at `deadline`. Rejects when `signal` aborts. */
  async until(condition: () => boolean, deadline: number, signal: AbortSignal): Promise<boolean> {
    signal.throwIfAborted();
    if (condition()) return true;
    if (this.clock.now() >= deadline) return false;

    let settle: (held: boolean) => void = () => {};
    const outcome = new Promise<boolean>((resolve) => (settle = resolve));
    const check = (): void => {
      if (condition()) settle(true);
    };
    this.#waiters.add(check);
    const cancelTimer = this.clock.at(deadline, () => settle(false));
    try {
      return await abortable(outcome, signal);
    } finally {
      this.#waiters.delete(check);
      cancelTimer();
    }
  }
}

export async function sleepUntil(clock: Clock, time: number, signal: AbortSignal): Promise<void> {
  await new Pulse(clock).until(() => false, time, signal);
}

export function sleep(clock: Clock, ms: number, signal: AbortSignal): Promise<void> {
  return sleepUntil(clock, clock.now() + ms, signal);
}

/** Stops waiting for `work` when `signal` aborts. The work itself carries on. */
export function abortable<T>(work: PromiseLike<T>, signal: AbortSignal): Promise<T> {
  return new Promise<T>((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    else signal.addEventListener('abort', abort, { once: true });
    void Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener('abort', abort));
  });
}

/** Aborts `controller` when any of `signals` does. Returns a function that undoes the link. */
export function follow(controller: AbortController, ...signals: AbortSignal[]): () => void {
  const abort = (): void => controller.abort(signals.find((signal) => signal.aborted)?.reason);
  for (const signal of signals) {
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort, { once: true });
  }
  return () => signals.forEach((signal) => signal.removeEventListener('abort', abort));
}

export interface Deadline {
  ms: number;
  signal: AbortSignal;
  /** What to throw when the time is up. */
  error: () => Error;
}

/** Runs `work` with a signal that aborts at the deadline, so that stop and timeout share a path. */
export async function withDeadline<T>(
  deadline: Deadline,
  work: (signal: AbortSignal) => PromiseLike<T>,
): Promise<T> {
  deadline.signal.throwIfAborted();
  const controller = new AbortController();
  const unfollow = follow(controller, deadline.signal);
  const expire = (): void => controller.abort(deadline.error());
  const cancelTimer = systemClock.at(systemClock.now() + deadline.ms, expire);
  try {
    return await abortable(work(controller.signal), controller.signal);
  } finally {
    cancelTimer();
    unfollow();
  }
}

/** For clean-up that must run although the caller has been stopped. It needs its own deadline. */
export function unstoppable(): AbortSignal {
  return new AbortController().signal;
}

/** Never resolves. Rejects when `signal` aborts, which is how a watch ends. */
export function untilAborted(signal: AbortSignal): Promise<never> {
  return abortable(new Promise<never>(() => {}), signal);
}
