import { sameJson } from '../model/json-value.ts';
import { type Hit, isAbsence } from '../model/sighting.ts';
import { describeRecognition, leavesOf, type Watchdog } from '../model/task/recognition.ts';
import type { Disturbances } from './disturbances.ts';
import type { Look } from './look.ts';
import { marksOfHit } from './marks.ts';
import { type Failure, type RunContext, type Skip, strongestOf } from './run-context.ts';

/** Looks for what must not appear. Each watchdog fires once in a run. */
export class Watchdogs {
  readonly #armed: Set<Watchdog>;
  /** Those that see a blank screen, which may be only a fade, and since when, less the time unseen. */
  readonly #blankSince = new Map<Watchdog, number>();
  readonly #faulty = new Set<Watchdog>();
  #toldOfSecureWindow = false;

  constructor(
    private readonly context: RunContext,
    private readonly disturbances: Disturbances,
  ) {
    this.#armed = new Set(context.task.watchdogs);
  }

  /** Adds one for the rest of the run. */
  arm(watchdog: Watchdog): void {
    const written = JSON.stringify(watchdog);
    // A node in a loop arms the same one again.
    if (![...this.#armed].some((each) => JSON.stringify(each) === written))
      this.#armed.add(watchdog);
  }

  /** After an edit of the task. One that has fired stays spent, unless it was changed. */
  exchange(before: Watchdog[], after: Watchdog[]): void {
    const isAmong = (list: Watchdog[], watchdog: Watchdog): boolean =>
      list.some((each) => sameJson(each, watchdog));
    for (const armed of this.#armed) {
      if (isAmong(before, armed) && !isAmong(after, armed)) this.#armed.delete(armed);
    }
    for (const watchdog of after) if (!isAmong(before, watchdog)) this.arm(watchdog);
  }

  /** Nobody has been looking, so it is not known to have lasted. */
  forgetBlank(): void {
    this.#blankSince.clear();
  }

  /** When the blank screen now showing will have lasted long enough. Infinity without one. */
  get blankCountsAt(): number {
    const { config, phone } = this.context;
    const since = Math.min(...this.#blankSince.values()) + phone.stream.unseenMs;
    return since + config.engine.watchdog_blank_hold_ms;
  }

  /** Something has been recognised, so any blank screen before it was a passing one. */
  noteHit(hit: Hit): void {
    if (hit.center && !restsOnBlank(hit)) this.#blankSince.clear();
  }

  /** At a wait's deadline a blank screen counts however short it has been. */
  async check(look: Look, isDeadline = false): Promise<Skip | Failure | undefined> {
    const effects: (Skip | Failure | undefined)[] = [];
    for (const watchdog of this.#armed) {
      const sighting = await look.recognize(watchdog);
      const { hit } = sighting;
      if (!hit && sighting.miss.futile) this.#tellOfFault(watchdog, sighting.miss.reason);
      if (!hit || !(restsOnBlank(hit) || (await look.isLostInBlank(hit))))
        this.#blankSince.delete(watchdog);
      else if (!(await this.#blankCounts(watchdog, isDeadline))) continue;
      if (hit) effects.push(await this.#fire(watchdog, hit, look));
    }
    return strongestOf(effects);
  }

  /** Or the run would pass for one in which the watchdog saw nothing. */
  #tellOfFault(watchdog: Watchdog, reason: string): void {
    if (this.#faulty.has(watchdog)) return;
    this.#faulty.add(watchdog);
    const message = `The watchdog for ${describeRecognition(watchdog)} cannot look: ${reason}.`;
    this.context.journal.notice('watchdog-blind', message);
  }

  async #blankCounts(watchdog: Watchdog, isDeadline: boolean): Promise<boolean> {
    const { clock, config, phone, journal, signal } = this.context;
    const now = clock.now() - phone.stream.unseenMs;
    const since = this.#blankSince.get(watchdog) ?? now;
    this.#blankSince.set(watchdog, since);
    if (!isDeadline && now - since < config.engine.watchdog_blank_hold_ms) return false;
    this.#blankSince.delete(watchdog);

    // A stream can stall on the black frame of a fade.
    if (await this.disturbances.findsStall()) return false;

    // A screen that is off, or that hides itself from capture, is black through no bug.
    await phone.screen.assertUsable(signal);
    if (!(await phone.screen.isSecure(signal))) return true;
    if (!this.#toldOfSecureWindow) {
      journal.notice('secure-window', 'The window in front forbids capture, so it looks black.');
    }
    this.#toldOfSecureWindow = true;
    return false;
  }

  async #fire(watchdog: Watchdog, hit: Hit, look: Look): Promise<Skip | Failure | undefined> {
    const { task, journal, phone, signal } = this.context;
    if (isAbsence(hit)) {
      // On a lock screen everything is gone, and on a turned display it is elsewhere.
      await phone.screen.assertUsable(signal);
      await this.disturbances.assertNotTurned();
    }
    this.#armed.delete(watchdog);
    const frame = await look.frame();
    const message = watchdog.message ?? `The screen shows ${describeRecognition(watchdog)}`;
    const extra = { expected: expectedOf(watchdog), hit };
    const marks = marksOfHit(hit);
    journal.finding(
      { type: 'watchdog', severity: watchdog.severity, message, extra, marks },
      frame,
    );

    if (watchdog.skip_to !== undefined) return { kind: 'skip', target: watchdog.skip_to };
    if (watchdog.fail_task)
      return { kind: 'failure', error: `Watchdog triggered: ${message}`, frame, marks };
    return task.on_finding === undefined ? undefined : { kind: 'skip', target: task.on_finding };
  }
}

function restsOnBlank(hit: Hit): boolean {
  if (hit.inverse) return false;
  return (
    hit.channel === 'blank_screen' ||
    hit.scene === 'blank' ||
    (hit.sub_hits?.some(restsOnBlank) ?? false)
  );
}

function expectedOf(watchdog: Watchdog): string | null {
  const [leaf] = leavesOf(watchdog);
  if (leaf && 'expected' in leaf) return leaf.expected;
  return leaf && 'template' in leaf ? leaf.template : null;
}
