import { systemClock } from '../../base/clock.ts';
import { Pulse, sleep } from '../../base/waiting.ts';
import type { ScrcpySession } from '../../device/scrcpy/session.ts';
import { boxOf } from '../../model/geometry.ts';
import { cropFrame } from '../../vision/crop.ts';
import { type Frame, isUnchanged, regionOf } from '../../vision/frame.ts';
import type { Call } from '../command.ts';
import type { OpenDevice } from '../devices/device-access.ts';
import type { MirrorUpdate } from './mirror-update.ts';
import { VideoCursor } from './video-cursor.ts';

const MOST_UNACKNOWLEDGED = 8;
const BACKLOG_POLL_MS = 30;
/** How soon a stream that has ended, and so says nothing, is noticed. */
const SILENCE_MS = 500;
const STILL_GAP_MS = 120;
const KEY_FRAME_PATIENCE_MS = 2000;

/** Sends one viewer the screen: H.264 as it comes where possible, and otherwise still frames. */
export class PictureSender {
  readonly #cursor = new VideoCursor();
  readonly #news = new Pulse(systemClock);
  #lastStill: Frame | undefined;
  #lastStillAt = -Infinity;

  constructor(
    private readonly open: OpenDevice,
    private readonly call: Call,
    private readonly send: (update: MirrorUpdate) => void,
  ) {}

  async run(takesVideo: boolean): Promise<never> {
    const { signal, backlog } = this.call;
    const stopListening = this.open.video.changes.add(() => this.#news.fire());
    try {
      for (;;) {
        const session = await this.open.device.stream.session(signal);
        const sendsVideo = session !== null && takesVideo;
        const isBusy = (backlog?.() ?? 0) > (sendsVideo ? MOST_UNACKNOWLEDGED : 1);
        if (isBusy) await sleep(systemClock, BACKLOG_POLL_MS, signal);
        else if (sendsVideo) await this.#sendVideo(session);
        else await this.#sendStill();
      }
    } finally {
      stopListening();
    }
  }

  async #sendVideo(session: ScrcpySession): Promise<void> {
    const { device, video } = this.open;
    const { group } = video;
    if (!group) {
      session.send({ type: 'reset-video' });
      return this.#wait(() => video.group !== null, KEY_FRAME_PATIENCE_MS);
    }
    if (this.#cursor.isBehind(group)) {
      const display = await device.stream.displayOf(group.size);
      this.send({ kind: 'video', display, ...this.#cursor.advance(group) });
    }
    await this.#wait(() => !video.group || this.#cursor.isBehind(video.group), SILENCE_MS);
  }

  async #sendStill(): Promise<void> {
    const { frames } = this.open;
    const { workspace, signal } = this.call;
    if (!frames.hasNewer(this.#lastStillAt)) {
      return this.#wait(() => frames.hasNewer(this.#lastStillAt), SILENCE_MS);
    }

    const frame = await frames.current(signal);
    this.#lastStillAt = frame.capturedAt;
    if (!this.#lastStill || !looksSame(this.#lastStill, frame)) {
      this.#lastStill = frame;
      const whole = { box: boxOf(frame.size), size: frame.size };
      const { png } = await cropFrame(workspace.workers, frame, whole, signal);
      this.send({ kind: 'still', display: frame.size, png });
    }
    await sleep(systemClock, STILL_GAP_MS, signal);
  }

  async #wait(condition: () => boolean, ms: number): Promise<void> {
    await this.#news.until(condition, systemClock.now() + ms, this.call.signal);
  }
}

function looksSame(a: Frame, b: Frame): boolean {
  return isUnchanged(regionOf(a, boxOf(a.size)).cutout, regionOf(b, boxOf(b.size)).cutout);
}
