import type { Touch } from '../apps/app.ts';

/**
 * Carries one finger's touches to an app that polls for input once a frame. Such an app never
 * learns of a finger that came and went between two polls.
 */
export function pollingDelivery(
  shortestMs: number,
  downAt: number,
  deliver: (touch: Touch) => void,
): (touch: Touch, now: number) => void {
  let unseen: Touch[] | undefined = [];
  const poll = (): void => {
    unseen?.forEach(deliver);
    unseen = undefined;
  };
  const timer = setTimeout(poll, shortestMs);

  return (touch, now) => {
    if (!unseen) return deliver(touch);
    unseen.push(touch);
    if (touch.phase !== 'up') return;
    clearTimeout(timer);
    if (now - downAt >= shortestMs) poll();
  };
}

const HEARTBEAT_MS = 4;

/**
 * Tells the earliest moment at which bytes that are being read now can have arrived. While this
 * process draws, or waits for a core, the two ends of a good tap pile up and are read together;
 * that must not count as a short tap.
 */
export function arrivalClock(): () => number {
  let latest = performance.now();
  let previous = latest;
  setInterval(() => {
    previous = latest;
    latest = performance.now();
  }, HEARTBEAT_MS);
  return () => previous;
}
