import { systemClock } from '../../base/clock.ts';
import { sleep } from '../../base/waiting.ts';
import type { Point } from '../../model/geometry.ts';
import { allows } from '../../model/policy.ts';
import type { GestureFrame } from '../../model/task/action.ts';
import type { SessionHost } from '../scrcpy/session.ts';
import type { Stream } from '../scrcpy/stream.ts';
import { HelperInput } from './helper-input.ts';
import { type InputChannel, KEY } from './input-channel.ts';
import { ScrcpyInput } from './scrcpy-input.ts';
import { ShellInput } from './shell-input.ts';

/** Longer than a frame, so that a game which polls once a frame sees the finger. */
export const TAP_MS = 50;
export const LONG_PRESS_MS = 800;
/** Under the shortest screen timeout that Android offers. */
const KEEP_AWAKE_MS = 10_000;

/** Sends input through scrcpy where it runs, and otherwise through the shell. Never twice. */
export class Input implements InputChannel {
  readonly helper: HelperInput;
  readonly #fallback: ShellInput;
  #lastInputAt = systemClock.now();

  constructor(
    private readonly host: SessionHost,
    private readonly stream: Stream,
  ) {
    this.helper = new HelperInput(host);
    this.#fallback = new ShellInput(host.shell, this.helper);
  }

  press(point: Point, durationMs: number, signal: AbortSignal): Promise<void> {
    return this.swipe(point, point, durationMs, signal);
  }

  swipe(from: Point, to: Point, durationMs: number, signal: AbortSignal): Promise<void> {
    return this.#send(signal, (channel) => channel.swipe(from, to, durationMs, signal));
  }

  gesture(frames: GestureFrame[], signal: AbortSignal): Promise<void> {
    return this.#send(signal, (channel) => channel.gesture(frames, signal));
  }

  key(keycode: number, signal: AbortSignal): Promise<void> {
    return this.#send(signal, (channel) => channel.key(keycode, signal));
  }

  allowsKey(keycode: number): boolean {
    return allows(this.host.adb.rules.policy, { key: keycode });
  }

  type(text: string, signal: AbortSignal): Promise<void> {
    return this.#send(signal, (channel) => channel.type(text, signal));
  }

  /**
   * scrcpy keeps the screen on by itself. Without it, this presses a key that means nothing
   * whenever the phone has been left alone for a while, until `signal` aborts.
   */
  async keepAwake(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      try {
        await sleep(systemClock, this.#lastInputAt + KEEP_AWAKE_MS - systemClock.now(), signal);
        if (systemClock.now() - this.#lastInputAt < KEEP_AWAKE_MS) continue;
        this.#lastInputAt = systemClock.now();
        if (!this.stream.isLive) await this.key(KEY.unknown, signal);
      } catch {
        // A device that cannot take this key will fail the next real action, with its reason.
      }
    }
  }

  #send(signal: AbortSignal, act: (channel: InputChannel) => Promise<void>): Promise<void> {
    return this.host.link.once(signal, async () => {
      await act(await this.#channel(signal));
      this.#lastInputAt = systemClock.now();
    });
  }

  async #channel(signal: AbortSignal): Promise<InputChannel> {
    const session = await this.stream.session(signal);
    if (!session?.videoSize) return this.#fallback;
    return new ScrcpyInput(session, await this.stream.displayOf(session.videoSize));
  }
}
