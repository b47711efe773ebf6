import { LONG_FRAME_MS } from '../../model/vitals.ts';

/** A surface's first frames come while the app loads. */
const LOADING_FRAMES = 30;
/** A longer gap cannot be told from an app that had nothing to draw, or was out of sight. */
const PAUSE_MS = 1000;

export interface FrameRate {
  fps: number;
  longFrames: number;
}

/** Turns one layer's overlapping tables of present times into the rate since the last table. */
export class FrameMeter {
  /** Whether the last table held a frame that was not seen before. */
  isLive = false;
  #latest: number | undefined;
  #framesSeen = 0;

  /** Null where there is nothing to measure. */
  add(times: number[]): FrameRate | null {
    const latest = this.#latest;
    const gaps: number[] = [];
    this.isLive = false;
    for (const [row, time] of times.entries()) {
      if (latest !== undefined && time <= latest) continue;
      this.isLive = true;
      this.#latest = time;
      // Only neighbouring rows make a gap: frames may have left the table unseen.
      const gap = time - (times[row - 1] ?? -Infinity);
      if (++this.#framesSeen > LOADING_FRAMES && gap <= PAUSE_MS) gaps.push(gap);
    }
    // The first table reaches back to before anyone was looking.
    if (latest === undefined || gaps.length === 0) return null;
    return {
      fps: (gaps.length * 1000) / gaps.reduce((sum, gap) => sum + gap),
      longFrames: gaps.filter((gap) => gap > LONG_FRAME_MS).length,
    };
  }
}
