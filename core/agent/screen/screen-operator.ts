import { sleep, sleepUntil } from '../../base/waiting.ts';
import type { Keyboard } from '../../device/keyboard.ts';
import { diffScreens } from '../../hierarchy/screen-diff.ts';
import { matchControls, missingControl, selectorError } from '../../hierarchy/select-control.ts';
import { contains } from '../../model/geometry.ts';
import type { Selector, Step } from '../../model/screen-step.ts';
import type { Frame } from '../../vision/frame.ts';
import type { Deed, Deeds } from '../deeds.ts';
import { type Aim, Numbering } from './aim.ts';
import { asksForPassword, assertFocusedField } from './focus.ts';
import { type Hands, send, type Stroke, strokeOf } from './gestures.ts';
import {
  changedShare,
  type Glimpse,
  isFlat,
  LARGE_SHARE,
  pictureChange,
  stirredShare,
  SWEEPING_SHARE,
} from './motion.ts';
import type { CrashNews, Observation, Operator, Performed } from './operator.ts';
import { mayQuit } from './quitting.ts';
import type { ScreenReader } from './screen-reader.ts';
import { GLIMPSE_MS, LONGEST_SETTLE_MS, settle, type Watcher } from './settle.ts';
import { stillLooksAs } from './staleness.ts';

export interface OperatorParts extends Watcher {
  reader: Pick<ScreenReader, 'read'>;
  input: Hands;
  keyboard: Pick<Keyboard, 'isShown'>;
  deeds: Deeds;
  crashes: CrashNews;
}

/** The screen just before an input, and where on it the input goes. */
interface Stance {
  before: Observation;
  glimpse: Glimpse;
  aim: Aim | undefined;
}

/** Reading takes a while, and is done again where the screen has changed meanwhile. */
const MOST_READINGS = 3;
const USUAL_WAIT_MS = 10_000;
const WAIT_GAP_MS = 250;

export class ScreenOperator implements Operator {
  readonly numbering: Numbering;
  readonly crashes: CrashNews;
  #seen: { observation: Observation; deeds: number; at: number } | undefined;
  #last: { performed: Performed; deeds: number } | undefined;
  /** The last deed whose effect has been waited for. */
  #settled: Deed | undefined;

  constructor(private readonly parts: OperatorParts) {
    this.numbering = new Numbering(parts.deeds);
    this.crashes = parts.crashes;
  }

  get last(): Performed | undefined {
    return this.#last?.deeds === this.parts.deeds.count ? this.#last.performed : undefined;
  }

  async observe(signal: AbortSignal): Promise<Observation> {
    await this.calmDown(signal);
    return this.#read(signal);
  }

  /** Waits for the effect of what another tool has just sent. */
  async calmDown(signal: AbortSignal): Promise<void> {
    const { deeds, clock } = this.parts;
    const deed = deeds.recent.at(-1);
    if (!deed || deed === this.#settled || clock.now() - deed.at > LONGEST_SETTLE_MS) return;
    const before = { earlier: deed.earlier ?? deed.before, frame: deed.before };
    await settle(this.parts, before, signal);
    this.#settled = deed;
  }

  async perform(step: Step, signal: AbortSignal): Promise<Performed> {
    await this.crashes.start(signal);
    if (step.action === 'wait' && step.target) return this.#wait(step, step.target, signal);

    const first = await this.#takeAim(step.target, signal);
    const stance = step.action === 'type' ? await this.#focus(step, first, signal) : first;
    const stroke = strokeOf(step, stance.before.screen, stance.aim?.point);
    const { deed, after, glimpse } = await this.#strike(stroke, stance, signal, step.secret);

    const { before, aim } = first;
    const { hasChanged, isAtTarget } = pictureChange(first.glimpse, glimpse, aim?.box);
    const effect = diffScreens(before.screen, after.screen, {
      dragged: stroke.kind === 'swipe',
      pictureChanged: hasChanged,
      targetChanged: stroke.kind === 'tap' && aim?.control !== undefined && isAtTarget,
    });
    const crashes = await this.crashes.take(signal);
    const performed = { step, effect, before, after, control: aim?.control, crashes, deed };
    this.#last = { performed, deeds: this.parts.deeds.count };
    return performed;
  }

  /** For a dry run: throws what `perform` would before its first input, and sends nothing. */
  async rehearse(step: Step, signal: AbortSignal): Promise<{ stroke: Stroke; aim?: Aim }> {
    const stance = await this.#takeAim(step.target, signal);
    if (step.action === 'type' && !needsTap(step, stance)) await this.#assertFocus(stance, signal);
    return { stroke: strokeOf(step, stance.before.screen, stance.aim?.point), aim: stance.aim };
  }

  async #read(signal: AbortSignal): Promise<Observation> {
    const { reader, deeds, clock } = this.parts;
    const [count, at] = [deeds.count, clock.now()];
    const observation = await reader.read(signal);
    this.#seen = { observation, deeds: count, at };
    return observation;
  }

  /** The last reading where the picture has not stirred since, which saves a dump's seconds. */
  async #recentOrRead(signal: AbortSignal): Promise<Observation> {
    await this.calmDown(signal);
    const frame = await this.parts.frames.current(signal);
    const seen = this.#seen?.deeds === this.parts.deeds.count ? this.#seen.observation : undefined;
    const holds = seen && stirredShare(seen.frame, frame) === 0 && !isFlat(frame);
    return holds ? seen : this.#read(signal);
  }

  async #takeAim(target: Selector | undefined, signal: AbortSignal): Promise<Stance> {
    let former: Aim | undefined;
    for (let readings = 1; ; readings++) {
      const before = await this.#recentOrRead(signal);
      const aim = target && this.numbering.aim(target, before);
      const glimpse = await this.#glimpseSince(before.frame, signal);
      if (!target || !aim) return { before, glimpse, aim };

      // What shimmers or bobs never looks the same, but is found in the same place again.
      const staysPut = !aim.control || (former !== undefined && contains(former.box, aim.point));
      const isThere = staysPut || stillLooksAs(before.frame, glimpse.frame, aim.box);
      const isSwept = changedShare(before.frame, glimpse.frame) > SWEEPING_SHARE;
      if (isThere && (!isSwept || (staysPut && readings === MOST_READINGS))) {
        return { before, glimpse, aim };
      }
      if (readings === MOST_READINGS) throw selectorError('stale', target, 'keeps moving');
      former = aim;
    }
  }

  async #glimpseSince(earlier: Frame, signal: AbortSignal): Promise<Glimpse> {
    const { frames, clock } = this.parts;
    await sleepUntil(clock, Math.max(earlier.capturedAt, this.#seen?.at ?? 0) + GLIMPSE_MS, signal);
    return { earlier, frame: await frames.current(signal) };
  }

  /** Taps the field to type in, unless it has the focus. Throws where the text would be lost. */
  async #focus(step: Step, stance: Stance, signal: AbortSignal): Promise<Stance> {
    let focused = stance;
    if (stance.aim && needsTap(step, stance)) {
      const tap = { kind: 'tap', point: stance.aim.point } as const;
      const { after, glimpse } = await this.#strike(tap, stance, signal);
      focused = { before: after, glimpse, aim: undefined };
    }
    await this.#assertFocus(focused, signal);
    return focused;
  }

  #assertFocus({ before }: Stance, signal: AbortSignal): Promise<void> {
    return assertFocusedField(before.dump?.tree, this.parts.keyboard, signal);
  }

  /** Sends one input, and reads the screen once it has settled. */
  async #strike(
    stroke: Stroke,
    { before, glimpse: start, aim }: Stance,
    signal: AbortSignal,
    isSaidSecret = false,
  ): Promise<{ deed: Deed; after: Observation; glimpse: Glimpse }> {
    const { input, deeds, frames, clock } = this.parts;
    const { frame, earlier } = start;
    await send(input, stroke, signal);
    const deed = {
      tool: 'act',
      what: stroke,
      mayQuit: mayQuit(stroke, aim?.control, before.screen),
      isSecret: stroke.kind === 'text' && (isSaidSecret || asksForPassword(before.dump?.tree)),
      before: frame,
      earlier,
      dump: before.dump,
      at: clock.now(),
    };
    deeds.add(deed);

    let glimpse = await settle(this.parts, { ...start, target: aim?.box }, signal);
    this.#settled = deed;
    for (let readings = 1; ; readings++) {
      const after = await this.#read(signal);
      const usual = stirredShare(glimpse.earlier, glimpse.frame);
      const meanwhile = changedShare(glimpse.frame, await frames.current(signal));
      const holds = meanwhile <= Math.min(LARGE_SHARE + 2 * usual, SWEEPING_SHARE);
      if (holds || readings === MOST_READINGS - 1) return { deed, after, glimpse };
      glimpse = await settle(this.parts, undefined, signal);
    }
  }

  /** A crash ends the wait, and is told instead of the target that never came. */
  async #wait(step: Step, target: Selector, signal: AbortSignal): Promise<Performed> {
    const { clock } = this.parts;
    const { timeout_ms: ms = USUAL_WAIT_MS } = step;
    const deadline = clock.now() + ms;
    const before = await this.#recentOrRead(signal);
    for (let after = before; ; after = await this.#recentOrRead(signal)) {
      const [control] = matchControls(after.screen, target);
      const crashes = await this.crashes.take(signal);
      if (control || crashes.length > 0) {
        const effect = diffScreens(before.screen, after.screen);
        return { step, effect, before, after, control, crashes };
      }
      if (clock.now() >= deadline) {
        throw missingControl(after.screen, target, `did not show within ${ms} ms`);
      }
      await sleep(clock, Math.min(WAIT_GAP_MS, deadline - clock.now()), signal);
    }
  }
}

/** Throws for a native control that takes no text. In a game, any words may be a field's. */
function needsTap({ target }: Step, { before, aim }: Stance): boolean {
  if (!target || !aim) return false;
  const { control } = aim;
  const isNative = control && before.dump && control.label_source !== 'ocr';
  if (isNative && !control.actions.includes('type')) {
    const fields = before.screen.controls.filter(({ actions }) => actions.includes('type'));
    throw selectorError('not_a_field', target, 'is no field', fields);
  }
  return !control?.focused;
}
