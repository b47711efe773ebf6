import { systemClock } from '../../base/clock.ts';
import { Pulse, sleepUntil } from '../../base/waiting.ts';
import { changeRatio, type Frame } from '../../vision/frame.ts';
import type { FrameSource } from '../../vision/frames/frame-feed.ts';

const SAMPLE_MS = 100;
/** Two screencaps are kept however slow they are, and otherwise this much of the past. */
const KEPT_MS = 1000;
/** How far back a picture is compared with, to tell what moves. */
const EARLIER_MS = 250;
const SETTLE = { leastMs: 350, mostMs: 2000, stillRatio: 0.005 };

interface Sample {
  /** When it was asked for. */
  at: number;
  frame: Frame;
}

/**
 * The last moments of a screen. By the time that a touch is heard of, a frame that is asked for
 * may already show the game's answer to it, so frames are taken all along.
 */
export class ScreenTrail {
  readonly #samples: Sample[] = [];
  readonly #sampled = new Pulse(systemClock);
  #sampling: Promise<unknown> = Promise.resolve();

  constructor(private readonly frames: FrameSource) {}

  async sample(signal: AbortSignal): Promise<void> {
    const askedAt = systemClock.now();
    const sampling = this.frames.current(signal).then((frame) => {
      const at = Math.max(askedAt, frame.capturedAt);
      this.#samples.push({ at, frame });
      while ((this.#samples[2]?.at ?? at) < at - KEPT_MS) this.#samples.shift();
      this.#sampled.fire();
    });
    this.#sampling = sampling.catch(() => {});
    await sampling;
  }

  async follow(signal: AbortSignal): Promise<never> {
    for (;;) {
      await sleepUntil(systemClock, (this.#samples.at(-1)?.at ?? 0) + SAMPLE_MS, signal);
      await this.sample(signal);
    }
  }

  /** The screen until now, and a moment earlier if it was moving then and that is after `since`. */
  async before(since: number): Promise<{ before: Frame; earlier: Frame | undefined }> {
    const now = systemClock.now();
    await this.#sampling;
    const last = this.#lastUpTo(now);
    const sooner = this.#lastUpTo(last.at - EARLIER_MS);
    const isMoving = sooner.at > since && changeRatio(sooner.frame, last.frame) > 0;
    return { before: last.frame, earlier: isMoving ? sooner.frame : undefined };
  }

  /** The screen once it has come to rest, or as it is when `interrupted` aborts. */
  async settled(interrupted: AbortSignal): Promise<Frame> {
    const since = systemClock.now();
    const isAtRest = (): boolean => {
      const [previous, last] = this.#samples.slice(-2);
      if (!previous || !last || last.at < since + SETTLE.leastMs) return false;
      return changeRatio(previous.frame, last.frame) <= SETTLE.stillRatio;
    };
    await this.#sampled.until(isAtRest, since + SETTLE.mostMs, interrupted).catch(() => {});
    return this.#lastUpTo(Infinity).frame;
  }

  #lastUpTo(time: number): Sample {
    const sample = this.#samples.findLast(({ at }) => at <= time) ?? this.#samples[0];
    if (sample) return sample;
    throw new Error('A trail must be sampled before it is read.');
  }
}
