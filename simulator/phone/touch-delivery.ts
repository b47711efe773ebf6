import type { Touch } from '../apps/app.ts';

type Deliver = (touch: Touch) => void;

interface Finger {
  deliver: Deliver;
  isSeen: boolean;
}

/**
 * Carries touches to an app that polls for input once a frame. Such an app never learns of a
 * finger that came and went between two polls.
 */
export class PollingDelivery {
  /** Of all fingers, so that a pinch arrives in its order. */
  #unseen: { finger: Finger; touch: Touch }[] = [];

  constructor(private readonly shortestMs: number) {}

  /** Returns the way for the touches of a finger that has just come down. */
  finger(downAt: number, deliver: Deliver): (touch: Touch, now: number) => void {
    const finger: Finger = { deliver, isSeen: false };
    const timer = setTimeout(() => finger.isSeen || this.#poll(), this.shortestMs);
    return (touch, now) => {
      if (finger.isSeen) return deliver(touch);
      this.#unseen.push({ finger, touch });
      if (touch.phase !== 'up') return;
      clearTimeout(timer);
      if (now - downAt >= this.shortestMs) this.#poll();
      else this.#unseen = this.#unseen.filter((each) => each.finger !== finger);
    };
  }

  #poll(): void {
    for (const { finger, touch } of this.#unseen.splice(0)) {
      finger.isSeen = true;
      finger.deliver(touch);
    }
  }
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
