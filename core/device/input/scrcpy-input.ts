import { PlayproofError } from '../../base/errors.ts';
import {
  clamp,
  orientLike,
  type Point,
  samePoint,
  scaleBetween,
  scalePoint,
  type Size,
} from '../../model/geometry.ts';
import type { GestureFrame } from '../../model/task/action.ts';
import type { TouchPhase } from '../scrcpy/control-messages.ts';
import type { ScrcpySession } from '../scrcpy/session.ts';
import { swipeFrames } from './gestures.ts';
import { type InputChannel, isPlainAscii } from './input-channel.ts';
import { type Fingers, playFrames } from './play-frames.ts';

const TEXT_MESSAGE = /.{1,300}/g;
const MAX_CLIPBOARD_BYTES = 262_130;
/** The longest that the server can know a new video size before we do. */
const ROTATION_LAG_MS = 1000;

/** How often each finger has come down in a session, whichever `ScrcpyInput` has sent it. */
const pressesBySession = new WeakMap<ScrcpySession, Map<number, number>>();

/** Input over scrcpy's control socket: immediate, with any number of fingers and any text. */
export class ScrcpyInput implements InputChannel {
  readonly #presses: Map<number, number>;

  constructor(
    private readonly session: ScrcpySession,
    private readonly display: Size,
  ) {
    this.#presses = pressesBySession.get(session) ?? new Map();
    pressesBySession.set(session, this.#presses);
  }

  swipe(from: Point, to: Point, durationMs: number, signal: AbortSignal): Promise<void> {
    return this.gesture(swipeFrames(from, to, durationMs), signal);
  }

  gesture(frames: GestureFrame[], signal: AbortSignal): Promise<void> {
    return playFrames(frames, signal, (fingers, before) => this.#moveFingers(before, fingers));
  }

  async key(keycode: number, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    this.session.send({ type: 'key', phase: 'down', keycode });
    this.session.send({ type: 'key', phase: 'up', keycode });
  }

  async type(text: string, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    if (Buffer.byteLength(text) > MAX_CLIPBOARD_BYTES) {
      throw new PlayproofError('action-failed', 'The text is over 255 KB, so none was typed.');
    }
    if (!isPlainAscii(text)) return this.session.send({ type: 'paste', text });
    for (const part of text.match(TEXT_MESSAGE) ?? []) {
      this.session.send({ type: 'text', text: part });
    }
  }

  /** One step of a finger that somebody is moving now. */
  touch(phase: TouchPhase, point: Point): void {
    if (phase === 'up') this.#lift(0, point);
    else this.#touch(phase, 0, point);
  }

  #moveFingers(before: Fingers, after: Fingers): void {
    for (const [finger, point] of before) {
      if (!after.has(finger)) this.#lift(finger, point);
    }
    for (const [finger, point] of after) {
      const from = before.get(finger);
      if (from && !samePoint(from, point)) this.#touch('move', finger, point);
    }
    for (const [finger, point] of after) {
      if (!before.has(finger)) this.#touch('down', finger, point);
    }
  }

  /** A lift that crosses a rotation is dropped for its stale size, leaving the finger down. */
  #lift(finger: number, point: Point): void {
    this.#touch('up', finger, point);
    const sizeWhenSent = this.session.videoSize;
    const pressesWhenSent = this.#presses.get(finger);
    const stopWatching = this.session.packets.add((packet) => {
      if (packet.kind !== 'config' || packet.size.width === sizeWhenSent?.width) return;
      stopWatching();
      // By now the same finger may be down again, somewhere else.
      const isLatest = this.#presses.get(finger) === pressesWhenSent;
      if (this.session.isOpen && isLatest) this.#touch('up', finger, point);
    });
    setTimeout(stopWatching, ROTATION_LAG_MS).unref();
  }

  #touch(phase: TouchPhase, finger: number, point: Point): void {
    if (phase === 'down') this.#presses.set(finger, (this.#presses.get(finger) ?? 0) + 1);
    const video = this.session.videoSize ?? this.display;
    this.session.send({ type: 'touch', phase, finger, point: this.#inVideo(point, video), video });
  }

  /**
   * After a turn, a point of the display as it was may lie outside the video. It stays there:
   * pulled in to the edge, a finger that only lifts would have swiped.
   */
  #inVideo(point: Point, video: Size): Point {
    const scale = scaleBetween(orientLike(this.display, video), video);
    const [x, y] = scalePoint(point, scale);
    const [width, height] = scalePoint([this.display.width, this.display.height], scale);
    return [
      clamp(x, 0, Math.max(width, video.width) - 1),
      clamp(y, 0, Math.max(height, video.height) - 1),
    ];
  }
}
