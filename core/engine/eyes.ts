import { hasCode, type PlayproofError } from '../base/errors.ts';
import { Pulse, sleepUntil } from '../base/waiting.ts';
import { parseUiTree, type UiTree } from '../hierarchy/ui-tree.ts';
import { contains, type Point } from '../model/geometry.ts';
import type { Hit } from '../model/sighting.ts';
import { changeRatio, type Frame, isTinted } from '../vision/frame.ts';
import type { Disturbances } from './disturbances.ts';
import { DumpRationing } from './dump-rationing.ts';
import { Look, type LookSources } from './look.ts';
import type { RunContext } from './run-context.ts';

/** A look that needs no frame has nothing else to pace it. */
const FRAMELESS_GAP_MS = 100;
/** Asking what is in front takes the phone longer than a frame does. */
const FOREGROUND_GAP_MS = 500;
/** A stream that has been silent for longer must show that it is alive. */
const TRUSTED_SILENCE_MS = 5000;
const UNCHANGED_RATIO = 0.01;
/** A press tints one button. Where this much of the screen has changed, the game has answered. */
const NEW_SCREEN_RATIO = 0.3;

/** Where a tap landed, and the text of the hit that led to it. */
interface Tap {
  point: Point;
  text: string;
}

interface LastInput {
  endedAt: number;
  tap?: Tap & { frame: Frame | undefined };
}

/** Hands out looks, and sees to it that nothing from before an input judges what comes after. */
export class Eyes {
  /** The newest frame that any look has used. */
  lastFrame: Frame | undefined;
  /** The last input, if it was a tap and nothing has been recognised since. */
  unansweredTap: LastInput['tap'];
  /** The frame on which the last node was recognised, if it needed one. */
  lastEntered: Frame | undefined;
  /** Why the last UI dump failed, if it did. */
  dumpFailure: PlayproofError | undefined;
  readonly #news: Pulse;
  readonly #unsubscribe: () => void;
  readonly #rationing: DumpRationing;
  #lastInput: LastInput = { endedAt: -Infinity };
  #inFront: { app: Promise<string | null>; askedAt: number } | undefined;
  #dumpRestsUntil = -Infinity;
  #stoppedAppShowsUntil = -Infinity;

  constructor(
    private readonly context: RunContext,
    private readonly disturbances: Disturbances,
  ) {
    this.#news = new Pulse(context.clock);
    this.#rationing = new DumpRationing(context);
    this.#unsubscribe = context.phone.frames.arrivals.add(() => this.#news.fire());
  }

  /** By then the phone has had its time to show the effect of the last input. */
  get graceEndsAt(): number {
    const { config, phone } = this.context;
    return this.#lastInput.endedAt + config.engine.input_grace_ms + phone.stream.lagMs;
  }

  look(): Look {
    const { recognizer, replay, task, signal } = this.context;
    const frame = (): Promise<Frame> => this.frame();
    const tree = (): Promise<UiTree> => this.#dump();
    const foreground = (): Promise<string | null> => this.#foreground();
    const ration: LookSources['ration'] = async (dump) =>
      this.#rationing.treeOf(await foreground(), dump);
    return new Look({
      recognizer,
      replay,
      screen: task.screen,
      signal,
      frame,
      tree,
      ration,
      foreground,
    });
  }

  /** A frame that arrived after the last input, or the last one once the grace has passed. */
  async frame(): Promise<Frame> {
    const { phone, clock, signal } = this.context;
    const { endedAt } = this.#lastInput;
    if (clock.now() < this.#stoppedAppShowsUntil) {
      await sleepUntil(clock, this.#stoppedAppShowsUntil, signal);
    }
    await this.#news.until(() => phone.frames.hasNewer(endedAt), this.graceEndsAt, signal);
    await phone.stream.confirm(Math.max(endedAt, clock.now() - TRUSTED_SILENCE_MS), signal);
    this.lastFrame = await phone.frames.current(signal);
    this.disturbances.noteFrame(this.lastFrame.size);
    return this.lastFrame;
  }

  noteInput(tapped?: Tap): void {
    const tap = tapped && { ...tapped, frame: this.lastFrame };
    this.#lastInput = { endedAt: this.context.clock.now(), tap };
    this.disturbances.noteInput();
    this.unansweredTap = tap;
    this.#dumpRestsUntil = -Infinity;
    this.#inFront = undefined;
  }

  /** Video that is still on its way shows the stopped app, often just as it will look again. */
  noteAppStop(): void {
    this.noteInput();
    this.#stoppedAppShowsUntil = this.graceEndsAt;
  }

  noteEntry({ fetchedFrame }: Look): void {
    this.unansweredTap = undefined;
    this.lastEntered = fetchedFrame;
  }

  /** Whether a hit is only the button just tapped, on a phone that has yet to react. */
  isEcho({ bbox, text }: Hit, look: Look, lookedAt: number): boolean {
    const { tap } = this.#lastInput;
    const frame = look.fetchedFrame;
    if (!tap || !bbox || Math.max(lookedAt, frame?.capturedAt ?? 0) >= this.graceEndsAt)
      return false;
    if (!contains(bbox, tap.point)) return false;
    if (!tap.frame || !frame || changeRatio(tap.frame, frame, bbox) < UNCHANGED_RATIO) return true;
    const looksPressed = text === tap.text && isTinted(tap.frame, frame, bbox);
    return looksPressed && changeRatio(tap.frame, frame) < NEW_SCREEN_RATIO;
  }

  /** Sleeps until there is a newer frame than `look` had, or `orUntil` holds, or `deadline`. */
  async waitForNews(look: Look, deadline: number, orUntil = (): boolean => false): Promise<void> {
    const { phone, clock, signal } = this.context;
    const seen = look.fetchedFrame?.capturedAt ?? clock.now();
    if (!look.fetchedFrame) {
      await sleepUntil(clock, Math.min(deadline, seen + FRAMELESS_GAP_MS), signal);
    }
    await this.#news.until(() => phone.frames.hasNewer(seen) || orUntil(), deadline, signal);
  }

  /** Has `waitForNews` check its condition again. */
  nudge(): void {
    this.#news.fire();
  }

  close(): void {
    this.#unsubscribe();
  }

  #foreground(): Promise<string | null> {
    const { phone, clock, signal } = this.context;
    if (!this.#inFront || clock.now() - this.#inFront.askedAt >= FOREGROUND_GAP_MS) {
      this.#inFront = { app: phone.apps.foreground(signal), askedAt: clock.now() };
    }
    return this.#inFront.app;
  }

  /** A dump that fails takes ten seconds to do so. Resting after one lets the pixels be seen. */
  async #dump(): Promise<UiTree> {
    const { phone, clock, journal, signal } = this.context;
    const startedAt = clock.now();
    if (this.dumpFailure && startedAt < this.#dumpRestsUntil) throw this.dumpFailure;
    try {
      const tree = parseUiTree(await phone.ui.dump(signal));
      this.dumpFailure = undefined;
      return tree;
    } catch (error) {
      if (!hasCode(error, 'dump-failed')) throw error;
      if (!this.dumpFailure) journal.notice('dump-failed', error.message);
      this.dumpFailure = error;
      this.#dumpRestsUntil = clock.now() + (clock.now() - startedAt);
      throw error;
    }
  }
}
