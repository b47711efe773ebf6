import { systemClock } from '../../base/clock.ts';
import { hasCode, messageOf, PlayproofError } from '../../base/errors.ts';
import { follow, withDeadline } from '../../base/waiting.ts';
import type { Device } from '../../device/device.ts';
import { type Frame, stillFrame } from '../../vision/frame.ts';
import type { FrameSource } from '../../vision/frames/frame-feed.ts';

/** What the device showed, or why it showed nothing. */
export type Testimony<Value> = { value: Value } | { refusal: string };

/** A dump that is going to fail takes ten seconds, and a stalled capture for ever. */
const PATIENCE_MS = 6000;
/** Findings this close together are about the same screen. */
const SAME_MOMENT_MS = 500;

/** Asks a device for evidence, in the background. It is always bounded, and never throws. */
export class Witness {
  readonly #dismissed = new AbortController();
  readonly #unfollow: () => void;

  constructor(
    private readonly device: Device,
    private readonly frames: FrameSource,
  ) {
    this.#unfollow = follow(this.#dismissed, device.link.ended);
  }

  /** Whether `frame` costs the device nothing. */
  get isStreaming(): boolean {
    return this.device.stream.isLive;
  }

  frame(): Promise<Testimony<Frame>> {
    return this.#ask((signal) => this.frames.current(signal));
  }

  readonly losslessFrame = sharedForAMoment(() =>
    this.#ask(async (signal) => {
      const { width, height, rgba } = await this.device.screen.capture(signal);
      return stillFrame({ format: 'rgba', width, height, data: rgba });
    }),
  );

  readonly uiDump = sharedForAMoment(() =>
    this.#ask((signal) => this.device.ui.dumpForEvidence(signal)),
  );

  /** Gives up on whatever is still being asked. */
  dismiss(): void {
    this.#dismissed.abort(new PlayproofError('picture-gone', 'The run was stopped.'));
    this.#unfollow();
  }

  async #ask<Value>(question: (signal: AbortSignal) => Promise<Value>): Promise<Testimony<Value>> {
    const error = (): Error =>
      new PlayproofError('device-timeout', `The phone gave none within ${PATIENCE_MS / 1000} s.`);
    try {
      const deadline = { ms: PATIENCE_MS, signal: this.#dismissed.signal, error };
      return { value: await withDeadline(deadline, question) };
    } catch (cause) {
      // The engine's advice about recognisers is of no use to the reader of a report.
      const isBusy = hasCode(cause, 'dump-failed') && cause.message.includes('idle state');
      return { refusal: isBusy ? 'Android dumps no screen that keeps moving.' : messageOf(cause) };
    }
  }
}

function sharedForAMoment<Value>(ask: () => Promise<Value>): () => Promise<Value> {
  let last: { answer: Promise<Value>; at: number } | undefined;
  return () => {
    const now = systemClock.now();
    if (!last || now - last.at > SAME_MOMENT_MS) last = { answer: ask(), at: now };
    return last.answer;
  };
}
