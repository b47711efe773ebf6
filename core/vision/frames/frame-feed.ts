import { systemClock } from '../../base/clock.ts';
import { hasCode } from '../../base/errors.ts';
import { Listeners } from '../../base/listeners.ts';
import { abortable, sleepUntil, unstoppable } from '../../base/waiting.ts';
import { WorkerClient } from '../../base/worker-client.ts';
import type { Device } from '../../device/device.ts';
import type { ScrcpySession } from '../../device/scrcpy/session.ts';
import type { VideoPacket } from '../../device/scrcpy/video-packets.ts';
import { type Frame, stillFrame } from '../frame.ts';
import type { DecoderJobs } from './decoder-worker.ts';

export interface FrameSource {
  /** The screen as it is now. */
  current(signal: AbortSignal): Promise<Frame>;
  /** Whether `current` may show something that came after `time`. */
  hasNewer(time: number): boolean;
  /** Fires when `hasNewer` may have changed. */
  readonly arrivals: Listeners;
}

/** Screenshots back to back would keep an emulator's host busy for nothing. */
const SCREENCAP_GAP_MS = 100;
const RESET_GAP_MS = 2000;
const RESETS_TO_LATCH = 2;
/** Whoever looks at a stream that has been silent for longer has it checked, but need not wait. */
const UNCHECKED_SILENCE_MS = 10_000;
/** A decoder further behind than this would have us tap a screen that is gone. */
const MAX_BACKLOG = 45;

/** A device's frames: from its H.264 stream where that runs, and otherwise from screencap. */
export class FrameFeed implements FrameSource {
  readonly arrivals = new Listeners();
  readonly #decoder = new WorkerClient<DecoderJobs>('decoder-worker');
  readonly #unsubscribe: () => void;
  #lastArrival = -Infinity;
  /** The picture of the last packet, once somebody has asked for it. */
  #newest: Promise<Frame | null> | undefined;
  #lastScreencap = -Infinity;
  #lastReset = -Infinity;
  /** Restarts of the video since the last good picture. */
  #resets = 0;
  #backlog = 0;
  #awaitsKeyFrame = false;

  constructor(private readonly device: Device) {
    this.#unsubscribe = device.stream.packets.add((packet) => this.#receive(packet));
  }

  async current(signal: AbortSignal): Promise<Frame> {
    const { stream } = this.device;
    const session = await stream.session(signal);
    if (!session || this.#hasGivenUp) return this.#screencap(signal);
    stream.confirm(systemClock.now() - UNCHECKED_SILENCE_MS, unstoppable()).catch(() => {});

    this.#newest ??= this.#fetchPicture();
    const frame = await abortable(this.#newest, signal);
    if (frame) this.#resets = 0;
    else this.#askForKeyFrame(session);
    return frame ?? this.#screencap(signal);
  }

  hasNewer(time: number): boolean {
    // A healthy stream is silent while the screen is still. Without one, only a capture can tell.
    return !this.device.stream.isLive || this.#resets > 0 || this.#lastArrival > time;
  }

  get #hasGivenUp(): boolean {
    return this.#resets > RESETS_TO_LATCH;
  }

  async close(): Promise<void> {
    this.#unsubscribe();
    await this.#decoder.close();
  }

  #receive({ kind, data }: VideoPacket): void {
    if (this.#hasGivenUp) return;
    if (kind !== 'config') {
      this.#awaitsKeyFrame =
        this.#backlog > MAX_BACKLOG || (this.#awaitsKeyFrame && kind !== 'key');
    }
    if (kind === 'config' || !this.#awaitsKeyFrame) this.#decode(kind, data);
    if (kind === 'config') return;
    this.#lastArrival = systemClock.now();
    this.#newest = undefined;
    this.arrivals.emit();
  }

  #decode(kind: VideoPacket['kind'], data: Buffer): void {
    const done = (): number => this.#backlog--;
    this.#backlog++;
    // The copy keeps the socket's whole buffer from being cloned. A failure shows as no picture.
    this.#decoder.run('push', { kind, data: new Uint8Array(data) }, unstoppable()).then(done, done);
  }

  /** Jobs run in order, so this is the picture of the last packet received. */
  async #fetchPicture(): Promise<Frame | null> {
    if (this.#awaitsKeyFrame) return null;
    const capturedAt = this.#lastArrival;
    try {
      const picture = await this.#decoder.run('picture', undefined, unstoppable());
      return picture && { picture, capturedAt, size: await this.device.stream.displayOf(picture) };
    } catch (error) {
      if (!hasCode(error, 'worker-failed')) throw error;
      return null;
    }
  }

  #askForKeyFrame(session: ScrcpySession): void {
    if (!session.isOpen || systemClock.now() - this.#lastReset < RESET_GAP_MS) return;
    this.#lastReset = systemClock.now();
    this.#resets++;
    const { notices } = this.device.link;
    if (this.#hasGivenUp) {
      const message =
        'The video keeps failing to decode. Using screencap from here on, which is slower.';
      return notices.emit({ code: 'screencap-fallback', message });
    }
    notices.emit({
      code: 'stream-restart',
      message: 'The video could not be decoded in time. Restarting it.',
    });
    session.send({ type: 'reset-video' });
  }

  async #screencap(signal: AbortSignal): Promise<Frame> {
    await sleepUntil(systemClock, this.#lastScreencap + SCREENCAP_GAP_MS, signal);
    const askedAt = systemClock.now();
    this.#lastScreencap = askedAt;
    const { width, height, rgba } = await this.device.screen.capture(signal);
    return stillFrame({ format: 'rgba', width, height, data: rgba }, askedAt);
  }
}
