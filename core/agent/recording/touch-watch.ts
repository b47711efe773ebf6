import { systemClock } from '../../base/clock.ts';
import { abortable, follow } from '../../base/waiting.ts';
import type { Device } from '../../device/device.ts';
import { type Stroke, touchOf } from '../../device/touch/strokes.ts';
import { REACTION_MS } from '../../model/edit/draft-step.ts';
import { orientLike, sameSize, type Size } from '../../model/geometry.ts';
import type { Calibration } from '../../model/recording.ts';
import type { Touch } from '../../model/touch.ts';
import type { Frame } from '../../vision/frame.ts';
import type { FrameSource } from '../../vision/frames/frame-feed.ts';
import { ScreenTrail } from './screen-trail.ts';

/** A touch on the phone itself, with the screen on either side of it. */
export interface SeenTouch {
  touch: Touch;
  /** When its first finger came down, by the host's monotonic clock. */
  at: number;
  before: Frame;
  earlier: Frame | undefined;
  after: Promise<Frame>;
}

/** Hands each touch on a phone to `onTouch`, one at a time and in order. */
export class TouchWatch {
  readonly #trail: ScreenTrail;
  readonly #naturalSize: Size;
  /** Aborts with the failure, if that is what ends the watch. */
  readonly #ended = new AbortController();
  #nextTouch = new AbortController();
  #lastLiftAt = -Infinity;
  #handled: Promise<void> = Promise.resolve();
  #isStopping = false;

  constructor(
    private readonly phone: { device: Device; frames: FrameSource },
    private readonly calibration: Calibration,
    private readonly onTouch: (seen: SeenTouch) => Promise<void>,
  ) {
    this.#trail = new ScreenTrail(phone.frames);
    this.#naturalSize = { width: calibration.screen_width, height: calibration.screen_height };
  }

  get ended(): AbortSignal {
    return this.#ended.signal;
  }

  /** Resolves once no touch can be missed. */
  async start(signal: AbortSignal): Promise<void> {
    const { glass, link } = this.phone.device;
    this.ended.addEventListener('abort', follow(this.#ended, link.ended));
    const unfollow = follow(this.#ended, signal);
    try {
      await this.#trail.sample(this.ended);
      this.#trail.follow(this.ended).catch(this.#fail);
      const listening = new Promise<void>((onReady) => {
        const listener = { onReady, onBegin: () => this.#begin() };
        glass.listen(this.calibration.touchscreens, listener, this.ended).catch(this.#fail);
      });
      await abortable(listening, this.ended);
    } catch (error) {
      this.#fail(error);
      throw error;
    } finally {
      unfollow();
    }
  }

  /** Resolves once every touch that had ended has been handled. */
  async stop(): Promise<void> {
    this.#isStopping = true;
    await this.#handled;
    this.#ended.abort();
  }

  readonly #fail = (error: unknown): void => this.#ended.abort(error);

  #begin(): (stroke: Stroke) => void {
    const at = systemClock.now();
    this.#nextTouch.abort();
    const screens = this.#trail.before(this.#lastLiftAt + REACTION_MS);
    // It is asked for now, since the touch itself may make the game turn the display.
    const turned = this.phone.device.screen.rotation(this.ended).catch(() => null);

    return (stroke) => {
      if (this.#isStopping) return;
      this.#lastLiftAt = systemClock.now();
      this.#nextTouch = new AbortController();
      const after = this.#trail.settled(this.#nextTouch.signal);
      const handle = async (): Promise<void> => {
        const { before, earlier } = await screens;
        const rotation = (await turned) ?? this.#likelyRotation(before);
        const touch = touchOf(stroke, { naturalSize: this.#naturalSize, rotation });
        await this.onTouch({ touch, at, before, earlier, after });
      };
      this.#handled = this.#handled.then(handle).catch(this.#fail);
    };
  }

  /** For a phone that does not tell. A picture cannot say which way round it is held. */
  #likelyRotation({ size }: Frame): number {
    return sameSize(orientLike(this.#naturalSize, size), this.#naturalSize) ? 0 : 1;
  }
}
