import { systemClock } from '../../base/clock.ts';
import { sleepUntil } from '../../base/waiting.ts';
import type { Point } from '../../model/geometry.ts';
import type { Device } from '../device.ts';
import { TAP_MS } from './input.ts';
import { ScrcpyInput } from './scrcpy-input.ts';

interface Stroke {
  from: Point;
  to: Point;
  startedAt: number;
  /** Null without scrcpy. The input command is too slow to follow, so it gets the stroke whole. */
  live: ScrcpyInput | null;
}

/** A finger that a person moves, whose path is not known in advance. */
export class Finger {
  #stroke: Stroke | undefined;

  constructor(private readonly device: Device) {}

  async down(point: Point, signal: AbortSignal): Promise<void> {
    this.cancel();
    const { stream } = this.device;
    const session = await stream.session(signal);
    const display = session?.videoSize && (await stream.displayOf(session.videoSize));
    const live = session && display ? new ScrcpyInput(session, display) : null;
    live?.touch('down', point);
    this.#stroke = { from: point, to: point, startedAt: systemClock.now(), live };
  }

  move(point: Point): void {
    if (!this.#stroke) return;
    this.#stroke.to = point;
    this.#stroke.live?.touch('move', point);
  }

  /** `heldMs` is the person's own timing, which a queue of slow input would distort. */
  async up(point: Point, heldMs: number, signal: AbortSignal): Promise<void> {
    if (!this.#stroke) return;
    const { from, startedAt, live } = this.#stroke;
    // A click on a touchpad is over before a game has drawn its next frame.
    if (live) await sleepUntil(systemClock, startedAt + TAP_MS, signal);
    this.#stroke = undefined;
    if (live) live.touch('up', point);
    else await this.device.input.swipe(from, point, Math.max(heldMs, TAP_MS), signal);
  }

  /** Leaves no finger on the glass when its owner has gone. */
  cancel(): void {
    const stroke = this.#stroke;
    this.#stroke = undefined;
    try {
      stroke?.live?.touch('up', stroke.to);
    } catch {
      // The session has ended, and the finger with it.
    }
  }
}
