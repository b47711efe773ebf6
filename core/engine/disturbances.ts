import { PlayproofError } from '../base/errors.ts';
import { formatSize, isTurned, type Size } from '../model/geometry.ts';
import type { RunContext } from './run-context.ts';

/** A stream that has sent a picture this recently is taken to be alive. */
const ALIVE_MS = 300;
const SLOW_LINK = { lagMs: 400, lastingMs: 2000 };

/** Knows what the phone or its link has done that would make it unfair to blame the game. */
export class Disturbances {
  /** At the first of the last inputs between which nothing was recognised. */
  #unseenAtInput = Infinity;
  #isInputAnswered = true;
  #lastInputAt = -Infinity;
  #display: Size | undefined;
  /** The display as the game was last recognised on it. */
  #familiar: Size | undefined;
  #hasTurned = false;
  #slowSince: number | undefined;
  #toldOfSlowLink = false;

  constructor(private readonly context: RunContext) {}

  noteInput(): void {
    if (this.#isInputAnswered) this.#unseenAtInput = this.context.phone.stream.unseenMs;
    this.#isInputAnswered = false;
    this.#lastInputAt = this.context.clock.now();
  }

  /** An app that starts may turn the display as it likes. */
  noteLaunch(): void {
    this.#familiar = undefined;
    this.#hasTurned = false;
  }

  /** @param display Undefined where no frame was needed. */
  noteRecognition(display: Size | undefined): void {
    this.#isInputAnswered = true;
    if (!display) return;
    const [width, height] = this.context.task.screen ?? [display.width, display.height];
    if (isTurned({ width, height }, display)) return;
    this.#familiar = display;
    this.#hasTurned = false;
  }

  noteFrame(display: Size): void {
    if (this.#familiar && this.#display && isTurned(this.#display, display)) {
      this.#hasTurned = true;
      const message = `The display has turned, and is now ${formatSize(display)}.`;
      this.context.journal.notice('display-turned', message);
    }
    this.#display = display;
    this.#noteLag();
  }

  /** Makes sure that silence is a still screen. A stall that this finds adds to the time unseen. */
  confirmStream(): Promise<void> {
    const { phone, clock, signal } = this.context;
    return phone.stream.confirm(clock.now() - ALIVE_MS, signal);
  }

  /** Input is never acknowledged, so after a gap nobody knows whether it arrived, or what it showed. */
  assertNoGap(): void {
    if (this.context.phone.stream.unseenMs <= this.#unseenAtInput) return;
    throw new PlayproofError(
      'device-lost',
      'The connection was lost after the last input, so that input or its effect may have been ' +
        'missed. Check the cable or the Wi-Fi link, and run again.',
    );
  }

  /** For the end of a run, where nothing else will show whether the last input arrived. */
  async assertLastInputArrived(): Promise<void> {
    if (this.#isInputAnswered) return;
    await this.context.phone.stream.confirm(this.#lastInputAt, this.context.signal);
    this.assertNoGap();
  }

  /** Comes before the game is blamed for anything that it has not been seen to do. */
  async assertGameIsToBlame(): Promise<void> {
    const { phone, signal } = this.context;
    await Promise.all([phone.screen.assertUsable(signal), this.confirmStream()]);
    this.assertNoGap();
    await this.assertNotTurned();
  }

  async assertNotTurned(): Promise<void> {
    const { phone, signal } = this.context;
    // With auto-rotate off, only an app can have turned it.
    if (!this.#hasTurned || !(await phone.screen.mayTurnByItself(signal))) return;
    throw new PlayproofError(
      'device-failed',
      'The display turned during the run, so a tap or an anchor may have been missed. ' +
        "Turn off the phone's auto-rotate, and run again.",
    );
  }

  #noteLag(): void {
    const { phone, clock, journal } = this.context;
    const { lagMs } = phone.stream;
    this.#slowSince = lagMs < SLOW_LINK.lagMs ? undefined : (this.#slowSince ?? clock.now());
    const hasLasted = clock.now() - (this.#slowSince ?? Infinity) >= SLOW_LINK.lastingMs;
    if (!hasLasted || this.#toldOfSlowLink) return;
    this.#toldOfSlowLink = true;
    const message =
      `The link is slow: the picture is ${(lagMs / 1000).toFixed(1)} s behind, and waits are ` +
      'longer by as much. Use a cable, or lower capture.scrcpy.bit_rate.';
    journal.notice('slow-link', message);
  }
}
