import type { Clock } from '../../base/clock.ts';
import { hasCode } from '../../base/errors.ts';
import { sleep } from '../../base/waiting.ts';
import type { Control, EffectKind } from '../../model/described-screen.ts';
import type { Deed } from '../deeds.ts';
import type { HeardCrash, Observation, Operator, Performed } from '../screen/operator.ts';
import { Atlas, type Place } from './atlas.ts';
import { type Move, stepsOf } from './moves.ts';

/** One app on one device, which the caller holds. */
export interface Terrain {
  app: string;
  operator: Pick<Operator, 'observe' | 'perform'> & { crashes: Pick<Operator['crashes'], 'take'> };
  /** Brings the app to the front, and if `isCold`, stops it first. */
  launch(isCold: boolean): Promise<void>;
  foreground(): Promise<string | null>;
  clock: Clock;
  signal: AbortSignal;
}

export interface Budget {
  actions: number;
  seconds: number;
}

/** A move that was made, and what came of it. */
export interface Stride {
  move: Move;
  from: Place;
  /** Undefined outside the app. */
  to: Place | undefined;
  /** Its steps as one: the screen before the first, and after the last. */
  performed: Performed;
  deeds: Deed[];
}

const IN_PLACE = new Set<EffectKind>([
  'scrolled',
  'selection_changed',
  'content_changed',
  'no_visual_change',
]);
/** An app vanishes at once, and a native crash takes this long to be logged in full. */
const OBITUARY_MS = 3000;
const POLL_MS = 250;

/** Moves about in an app within a budget, and knows where it is. It never acts outside the app. */
export class Rover {
  readonly atlas = new Atlas();
  actions = 0;
  /** Undefined outside the app. */
  here: Place | undefined;
  /** What is on show here, by the keys that moves use. */
  controls = new Map<string, Control>();
  #seen: Observation | undefined;
  readonly #deadline: number;

  constructor(
    private readonly terrain: Terrain,
    private readonly budget: Budget,
  ) {
    this.#deadline = terrain.clock.now() + budget.seconds * 1000;
  }

  get seen(): Observation {
    if (this.#seen) return this.#seen;
    throw new Error('A rover must look before it knows what is on show.');
  }

  /** Which budget has run out, if any. */
  get spent(): 'actions' | 'seconds' | undefined {
    if (this.actions >= this.budget.actions) return 'actions';
    return this.terrain.clock.now() >= this.#deadline ? 'seconds' : undefined;
  }

  async look(): Promise<void> {
    this.arrive(await this.terrain.operator.observe(this.terrain.signal));
  }

  arrive(seen: Observation, stayed?: Place): void {
    const { screen } = seen;
    this.#seen = seen;
    this.here = screen.package === this.terrain.app ? this.atlas.locate(screen, stayed) : undefined;
    this.controls = this.here?.controlsOf(screen) ?? new Map<string, Control>();
  }

  pause(): Promise<void> {
    return sleep(this.terrain.clock, POLL_MS, this.terrain.signal);
  }

  controlFor(move: Move): Control | undefined {
    return 'key' in move ? this.controls.get(move.key) : undefined;
  }

  /** Undefined, after a fresh look, where the screen no longer allows the move. */
  async make(move: Move): Promise<Stride | undefined> {
    const from = this.here;
    this.actions++;
    const all = await this.#perform(move);
    const [first, last] = [all[0], all.at(-1)];
    if (!from || !first || !last) {
      await this.look();
      return undefined;
    }

    const effect = (all.findLast(hasShown) ?? last).effect;
    this.arrive(last.after, IN_PLACE.has(effect.kind) ? from : undefined);
    const crashes = all.flatMap((each) => each.crashes);
    if (!this.here && crashes.length === 0) crashes.push(...(await this.awaitCrashes()));
    const performed = { ...first, effect, after: last.after, crashes };
    return { move, from, to: this.here, performed, deeds: all.flatMap(({ deed }) => deed ?? []) };
  }

  /** For an app that has left the screen: the log may yet say why. */
  async awaitCrashes(): Promise<HeardCrash[]> {
    const { operator, clock, signal } = this.terrain;
    const deadline = clock.now() + OBITUARY_MS;
    for (;;) {
      const crashes = await operator.crashes.take(signal);
      if (crashes.length > 0 || clock.now() >= deadline) return crashes;
      await this.pause();
    }
  }

  async #perform(move: Move): Promise<Performed[]> {
    const { app, operator, signal } = this.terrain;
    const control = this.controlFor(move);
    if ('key' in move && !control) return [];
    const done: Performed[] = [];
    for (const step of stepsOf(move, control)) {
      // A step without a target would go to whatever app has come to the front meanwhile.
      if (!step.target && (await this.terrain.foreground()) !== app) break;
      try {
        const performed = await operator.perform(step, signal);
        done.push(performed);
        // What opened is not the field that was judged safe to type in.
        if (!IN_PLACE.has(performed.effect.kind)) break;
      } catch (error) {
        if (!hasCode(error, 'action-failed', 'refused')) throw error;
        break;
      }
    }
    return done;
  }
}

export function hasShown({ effect }: Performed): boolean {
  return effect.kind !== 'no_visual_change';
}

/** An exception in a game's script leaves it running. */
export function isFatal({ crash }: HeardCrash): boolean {
  return crash.type !== 'engine_exception';
}
