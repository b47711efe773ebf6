import { isAbsence, type Miss, missed, type Sighting } from '../model/sighting.ts';
import { tapsRecognized } from '../model/task/action.ts';
import { nodeNamed, type TaskNode } from '../model/task/task.ts';
import type { Crew } from './crew.ts';
import { type Explanation, explainTimeout } from './diagnosis/explain-timeout.ts';
import type { Look } from './look.ts';
import { Popups } from './popups.ts';
import type { Failure, Skip } from './run-context.ts';
import { settleTarget, type Sighted } from './settle.ts';

export interface Found extends Sighted {
  kind: 'found';
  node: TaskNode;
  afterPopup: boolean;
}

export interface TimedOut {
  kind: 'timeout';
  why: Explanation;
}

/** The debugger has asked for a pause. */
export interface Interrupted {
  kind: 'interrupted';
}

export type WaitOutcome = Found | TimedOut | Interrupted | Skip | Failure;

/** So that a `poll_interval_ms` of 0 cannot spin on a still screen. */
const SHORTEST_INTERVAL_MS = 10;
/** On a screen that never rests, all its text is still read this often. */
const THOROUGH_GAP_MS = 700;

/** Waits for the first of some nodes to show, up to one deadline. */
export class Wait {
  readonly #timeoutMs: number;
  readonly #intervalMs: number;
  readonly #popups: Popups;
  readonly #attempts = new Map<string, number>();
  readonly #misses = new Map<TaskNode, Miss>();
  #startedAt = 0;
  #unseenAtStart = 0;
  #guardsDueAt = -Infinity;
  #missesDueAt: number;
  #thoroughAt = 0;

  /** @param skipTarget The node that this wait is already skipping to, if it is. */
  constructor(
    private readonly crew: Crew,
    private readonly candidates: TaskNode[],
    private readonly skipTarget?: string,
  ) {
    this.#timeoutMs = Math.max(...candidates.map((node) => node.timeout_ms));
    const interval = Math.min(...candidates.map((node) => node.poll_interval_ms));
    this.#intervalMs = Math.max(interval, SHORTEST_INTERVAL_MS);
    this.#missesDueAt = crew.clock.now() + this.#intervalMs;
    this.#popups = new Popups(crew);
  }

  async run(): Promise<WaitOutcome> {
    const { journal } = this.crew;
    const candidates = this.candidates.map((node) => node.name);
    journal.emit({ event: 'wait_started', candidates, timeout_ms: this.#timeoutMs });
    this.#startClock();
    try {
      for (;;) {
        const outcome = await this.#round();
        const isRedundant = outcome?.kind === 'skip' && outcome.target === this.skipTarget;
        if (outcome && !isRedundant) return outcome;
      }
    } finally {
      journal.emit({ event: 'wait_ended', attempts: [...this.#attempts] });
    }
  }

  /** One look, and the sleep after it. Undefined means: look again. */
  async #round(): Promise<WaitOutcome | undefined> {
    const { clock, eyes, crashes, watchdogs, debug } = this.crew;
    if (debug.isPauseRequested) return { kind: 'interrupted' };
    const skip = await crashes.check();
    if (skip) return skip;

    const lookedAt = clock.now();
    const look = eyes.look();
    const found = await this.#glance(look, lookedAt);
    if (found !== 'none' && found !== 'echo') return found;
    this.#reportMisses(look);

    // An echo has still to be told from a hit, however short the timeout.
    const isLast = lookedAt >= this.#deadline && found !== 'echo';
    let wakeAt = found === 'echo' ? eyes.graceEndsAt : this.#deadline;
    if (isLast || clock.now() >= this.#guardsDueAt) {
      const startedAt = clock.now();
      const effect = await watchdogs.check(look, isLast);
      if (effect) return effect;
      if (await this.#popups.dismissOne(look, lookedAt, isLast)) return this.#startClock();
      this.#restGuards(clock.now() - startedAt);
    } else {
      wakeAt = Math.min(wakeAt, this.#guardsDueAt);
    }
    if (isLast) return this.#timeOut(look);

    const blankCountsAt = Math.max(watchdogs.blankCountsAt, this.#guardsDueAt);
    wakeAt = Math.min(wakeAt, blankCountsAt, lookedAt + this.#intervalMs);
    await eyes.waitForNews(look, wakeAt, () => crashes.hasNews || debug.isPauseRequested);
    return undefined;
  }

  /** While one screen gives way to another, reading all of the old one only delays the new. */
  async #glance(look: Look, lookedAt: number): Promise<Found | 'echo' | 'none'> {
    const { phone, clock } = this.crew;
    let gaveUp = false;
    const mayGiveUp = lookedAt < Math.min(this.#deadline, this.#thoroughAt + THOROUGH_GAP_MS);
    // A later candidate must not overtake one that has not been ruled out.
    if (mayGiveUp && this.candidates.length === 1) {
      look.isSuperseded = () =>
        (gaveUp = phone.frames.hasNewer(look.fetchedFrame?.capturedAt ?? lookedAt));
    }
    const found = await this.#tryCandidates(look, lookedAt);
    look.isSuperseded = undefined;
    if (!gaveUp) this.#thoroughAt = clock.now();
    return found;
  }

  async #tryCandidates(look: Look, lookedAt: number): Promise<Found | 'echo' | 'none'> {
    const { eyes, disturbances } = this.crew;
    for (const [place, node] of this.candidates.entries()) {
      this.#attempts.set(node.name, (this.#attempts.get(node.name) ?? 0) + 1);
      const sighting = await sight(node, look);
      if (!sighting.hit) {
        this.#misses.set(node, sighting.miss);
        continue;
      }
      // Later candidates must not overtake one that may yet prove to be there.
      if (eyes.isEcho(sighting.hit, look, lookedAt)) return 'echo';
      // What has not been seen yet may be on its way, rather than gone.
      const isUnseen = isAbsence(sighting.hit) && !this.#misses.has(node);
      if (isUnseen && lookedAt < eyes.graceEndsAt) return 'echo';

      let sighted: Sighted | null = { hit: sighting.hit, look };
      if (tapsRecognized(node.action)) {
        sighted = await settleTarget(this.crew, eyes, node.recognition, sighted, node.name);
        if (disturbances.hasTurnedSince(sighted?.look.fetchedFrame)) sighted = null;
        // A button that springs back after its press has changed only for a moment.
        if (sighted && eyes.isEcho(sighted.hit, sighted.look, this.crew.clock.now())) return 'echo';
      }
      // While the screen settled, an earlier candidate may have come into view.
      if (sighted && sighted.look !== look) {
        for (const earlier of this.candidates.slice(0, place)) {
          if ((await sight(earlier, sighted.look)).hit)
            return this.#tryCandidates(sighted.look, lookedAt);
        }
      }
      if (sighted)
        return { kind: 'found', node, ...sighted, afterPopup: this.#popups.dismissals > 0 };
      this.#misses.set(node, { reason: 'it showed, but was gone before the tap', score: 0 });
      break;
    }
    return 'none';
  }

  /** Before the game is blamed: is the phone itself at fault, or is an ANR about to be logged? */
  async #timeOut(look: Look): Promise<WaitOutcome | undefined> {
    const { phone, eyes, crashes, processes, disturbances, clock, signal } = this.crew;
    const [, hasStalled] = await Promise.all([
      phone.screen.assertUsable(signal),
      disturbances.findsStall(),
    ]);
    if (hasStalled) return undefined;
    await Promise.all([phone.log?.awaitLateAnr(signal), processes.check()]);
    const skip = await crashes.check();
    if (skip) return skip;
    if (!crashes.sawCrash) await disturbances.assertUndisturbed();
    const why = await explainTimeout(this.crew, look, this.#misses, this.#timeoutMs);

    // All that takes a second or so, and BACK must not be pressed on a screen that has come right.
    const seenAt = why.frame.capturedAt;
    const late =
      phone.frames.hasNewer(seenAt) && (await this.#tryCandidates(eyes.look(), clock.now()));
    if (typeof late === 'object') return late;
    this.#reportTimeout(why);
    return { kind: 'timeout', why };
  }

  #reportTimeout({ diagnoses, look, frame }: Explanation): void {
    const { journal, sweeper, task } = this.crew;
    sweeper.visit(look);
    for (const diagnosis of diagnoses) {
      const { recognition } = nodeNamed(task, diagnosis.node);
      journal.emit({ event: 'timed_out', diagnosis }, frame, {
        recognition,
        dump: look.fetchedTree?.xml,
      });
    }
  }

  /** Watchdogs and popups get a third of the time at most, so that candidates stay responsive. */
  #restGuards(tookMs: number): void {
    this.#guardsDueAt = this.crew.clock.now() + Math.min(2 * tookMs, this.#intervalMs);
  }

  #reportMisses(look: Look): void {
    const { clock, journal, sweeper } = this.crew;
    if (clock.now() < this.#missesDueAt) return;
    sweeper.pass(look);
    this.#missesDueAt = clock.now() + this.#intervalMs;
    for (const [{ name }, miss] of this.#misses) journal.emit({ event: 'miss', node: name, miss });
  }

  #startClock(): undefined {
    this.#startedAt = this.crew.clock.now();
    this.#thoroughAt = this.#startedAt;
    this.#unseenAtStart = this.crew.phone.stream.unseenMs;
    return undefined;
  }

  /** Time without a picture does not count, nor does the time that a picture takes to come. */
  get #deadline(): number {
    const { unseenMs, lagMs } = this.crew.phone.stream;
    // A timeout of 0 asks for one look, however quick the link.
    const allowanceMs = unseenMs - this.#unseenAtStart + (this.#timeoutMs > 0 ? lagMs : 0);
    return this.#startedAt + this.#timeoutMs + allowanceMs;
  }
}

async function sight({ recognition, name }: TaskNode, look: Look): Promise<Sighting> {
  const sighting = await look.recognize(recognition, name);
  if (!sighting.hit || !(await look.isLostInBlank(sighting.hit))) return sighting;
  return missed('the screen is blank, which does not count as gone');
}
