import { PlayproofError } from '../base/errors.ts';
import { SLOW_LINK } from '../device/lag.ts';
import { formatSize, isTurned, type Size } from '../model/geometry.ts';
import type { Frame } from '../vision/frame.ts';
import type { RunContext } from './run-context.ts';

/** A stream that has sent a picture this recently is taken to be alive. */
const ALIVE_MS = 300;
const SLOW_FOR_MS = 2000;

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
  /** Why the last thing recognised was only guessed at. */
  #guess: Error | undefined;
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
    this.#guess = undefined;
    if (!display) return;
    const [width, height] = this.context.task.screen ?? [display.width, display.height];
    if (isTurned({ width, height }, display)) return;
    this.#familiar = display;
    this.#hasTurned = false;
  }

  /** A run that begins in the middle expects the display as its task was drawn. */
  noteResume(): void {
    const { screen } = this.context.task;
    this.#familiar = screen && { width: screen[0], height: screen[1] };
    this.#display = this.#familiar;
  }

  /** Pixels do not tell a list's row from the same words elsewhere, as in a search box. */
  noteGuess(dumpFailure: Error): void {
    this.#guess = dumpFailure;
  }

  noteFrame(display: Size): void {
    if (this.#familiar && this.#display && isTurned(this.#display, display)) {
      const message = `The display has turned, and is now ${formatSize(display)}.`;
      this.context.journal.notice('display-turned', message);
    }
    if (this.#familiar && isTurned(this.#familiar, display)) this.#hasTurned = true;
    this.#display = display;
    this.#noteLag();
  }

  /** Whether silence turns out to be a stalled stream, and no still screen. That adds to the time unseen. */
  async findsStall(): Promise<boolean> {
    const {
      phone: { stream },
      clock,
      signal,
    } = this.context;
    const { unseenMs } = stream;
    await stream.confirm(clock.now() - ALIVE_MS, signal);
    return stream.unseenMs > unseenMs;
  }

  /** For the end of a run, where nothing else will show whether the last input arrived. */
  async assertLastInputArrived(): Promise<void> {
    if (this.#isInputAnswered) return;
    await this.context.phone.stream.confirm(this.#lastInputAt, this.context.signal);
    this.#assertNoGap();
  }

  /** Comes before the game is blamed for anything that it has not been seen to do. */
  async assertGameIsToBlame(): Promise<void> {
    const { phone, signal } = this.context;
    await Promise.all([phone.screen.assertUsable(signal), this.findsStall()]);
    await this.assertUndisturbed();
  }

  /** The part of that which needs no look at the screen or the stream. */
  async assertUndisturbed(): Promise<void> {
    this.#assertNoGap();
    if (this.#guess) {
      const message = 'The last row was chosen by its pixels, and may have been the wrong thing.';
      throw new PlayproofError('device-failed', `${message} ${this.#guess.message}`);
    }
    await this.assertNotTurned();
  }

  /** A place that was found before the display turned is now another. */
  hasTurnedSince(seen: Frame | undefined): boolean {
    const now = this.context.phone.stream.pictureSize;
    if (!seen || !now || !isTurned(seen.size, now)) return false;
    this.#hasTurned = true;
    return true;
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

  /** Input is never acknowledged, so after a gap nobody knows whether it arrived, or what it showed. */
  #assertNoGap(): void {
    if (this.context.phone.stream.unseenMs <= this.#unseenAtInput) return;
    throw new PlayproofError(
      'device-lost',
      'The connection or its video was lost after the last input, so that input or its effect may have been ' +
        'missed. Check the cable or the Wi-Fi link, and run again.',
    );
  }

  #noteLag(): void {
    const { phone, clock, journal } = this.context;
    const { lagMs } = phone.stream;
    this.#slowSince = lagMs < SLOW_LINK.lagMs ? undefined : (this.#slowSince ?? clock.now());
    const hasLasted = clock.now() - (this.#slowSince ?? Infinity) >= SLOW_FOR_MS;
    if (!hasLasted || this.#toldOfSlowLink) return;
    this.#toldOfSlowLink = true;
    const message =
      `The link is slow: the picture is ${(lagMs / 1000).toFixed(1)} s behind, and waits are ` +
      `longer by as much. ${SLOW_LINK.remedy}`;
    journal.notice('slow-link', message);
  }
}
