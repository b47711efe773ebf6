import type { Control, Crash, DescribedScreen } from '../../model/described-screen.ts';
import type { Refusal } from '../../model/memory.ts';
import { nameOf, type Place } from '../explore/atlas.ts';
import { isUsable, rankOf } from '../explore/candidates.ts';
import { BACK, isField, type Move, moveOn } from '../explore/moves.ts';
import { type Budget, isFatal, Rover, type Stride, type Terrain } from '../explore/rover.ts';
import type { Observation } from '../screen/operator.ts';
import { lessonOf } from './lesson.ts';
import type { MemoryStore } from './memory-store.ts';
import { judgeOf, type Scruples } from './refusal.ts';
import { declines } from './warning-words.ts';

export interface Probe {
  key: string;
  label: string;
  effect: string;
  leads_to?: string;
  appeared?: string[];
}

export interface Learnt {
  probed: Probe[];
  refused: ({ key: string; label: string } & Refusal)[];
  /** How many safe controls of the screen are still unknown. */
  remaining: number;
  actions: number;
  ended: 'learnt' | 'actions' | 'seconds' | 'crash' | 'lost';
  crashes: Crash[];
  /** Where the device was left, if that is not where it began. */
  left_on?: string;
}

/** Coming back is not cut short by the budget, but has a limit of its own. */
const MOST_MOVES_BACK = 4;

/** Tries each unknown control of one screen, and comes back to the screen after each. */
export class Learner {
  readonly #rover: Rover;
  readonly #tried = new Set<string>();
  readonly #learnt: Pick<Learnt, 'probed' | 'refused' | 'crashes'> = {
    probed: [],
    refused: [],
    crashes: [],
  };
  #isDown = false;

  constructor(
    private readonly terrain: Terrain,
    private readonly store: MemoryStore,
    private readonly orders: Scruples & { budget: Budget },
  ) {
    this.#rover = new Rover(terrain, orders.budget);
  }

  /** @param seen The screen on show, which is one of the terrain's app. */
  async learn(seen: Observation): Promise<Learnt> {
    const rover = this.#rover;
    rover.arrive(seen);
    const home = rover.here;
    let unknown = await this.#unknownControls();
    let ended: Learnt['ended'] | undefined;
    while (!ended) {
      const [next] = unknown;
      if (!home || !next) ended = 'learnt';
      else ended = rover.spent ?? (await this.#probe(home, ...next));
      const isHome = rover.here === home && !this.#isDown;
      unknown = isHome ? await this.#unknownControls() : unknown.slice(1);
    }
    const left_on = rover.here === home ? undefined : this.#whereabouts();
    return { ...this.#learnt, remaining: unknown.length, actions: rover.actions, ended, left_on };
  }

  /** In the order to try them. What is unsafe is recorded, and left out. */
  async #unknownControls(): Promise<[string, Control][]> {
    const { screen } = this.#rover.seen;
    const known = (await this.store.read(this.terrain.app)).controlsOf(screen);
    const judge = judgeOf(screen, this.orders);
    const unknown: [string, Control][] = [];
    for (const [key, control] of this.#rover.controls) {
      if (this.#tried.has(key) || !isUsable(control, screen)) continue;
      const refusal = judge(control);
      const { note, effects } = known.get(control.semantic_key) ?? {};
      if (refusal) await this.#refuse(screen, key, control, refusal);
      // A field's role says what it does, and a tap would leave the keyboard over the screen.
      else if (!note && !effects && !isField(control)) unknown.push([key, control]);
    }
    return unknown.sort(([, a], [, b]) => rankOf(a) - rankOf(b));
  }

  async #refuse(
    screen: DescribedScreen,
    key: string,
    control: Control,
    refusal: Refusal,
  ): Promise<void> {
    this.#tried.add(key);
    this.#learnt.refused.push({ key: control.semantic_key, label: control.label, ...refusal });
    await this.store.change(this.terrain.app, (memory) => memory.refuse(screen, control, refusal));
  }

  async #probe(home: Place, key: string, control: Control): Promise<'crash' | 'lost' | undefined> {
    this.#tried.add(key);
    const move = moveOn(key, control);
    const stride = await this.#make(move);
    const lesson = stride && lessonOf(stride.performed);
    if (stride && lesson) {
      await this.store.change(this.terrain.app, (memory) => memory.observeSafe(lesson));
      const { appeared } = stride.performed.effect;
      this.#learnt.probed.push({
        key: control.semantic_key,
        label: control.label,
        effect: lesson.effect,
        ...(stride.to && stride.to !== home && { leads_to: stride.to.name }),
        ...(stride.to && appeared.length > 0 && { appeared }),
      });
    }
    const hasFlipped =
      stride?.to === home && this.#rover.controlFor(move)?.checked !== control.checked;
    if (hasFlipped && control.role !== 'radio') await this.#make(move);
    const isHome = await this.#returnTo(home);
    if (this.#isDown) return 'crash';
    return isHome ? undefined : 'lost';
  }

  async #returnTo(home: Place): Promise<boolean> {
    const rover = this.#rover;
    if (!rover.here && !this.#isDown) {
      await this.terrain.launch(false);
      await rover.look();
    }
    const made = new Map<Place, Move[]>();
    for (let moves = 0; moves < MOST_MOVES_BACK && !this.#isDown; moves++) {
      const { here } = rover;
      if (!here || here === home) break;
      const earlier = made.get(here) ?? [];
      const move = this.#waysOut(home)[earlier.length];
      if (!move) break;
      made.set(here, [...earlier, move]);
      await this.#make(move);
    }
    return rover.here === home;
  }

  /** A tab that bears the screen's name, else Back, else whatever declines or closes. */
  #waysOut(home: Place): Move[] {
    const { screen } = this.#rover.seen;
    const judge = judgeOf(screen, this.orders);
    const safe = [...this.#rover.controls].filter(
      ([, each]) => isUsable(each, screen) && !judge(each),
    );
    const movesOn = (fits: (control: Control) => boolean): Move[] =>
      safe.filter(([, each]) => fits(each)).map(([key, each]) => moveOn(key, each));
    return [
      ...movesOn(({ role, label }) => role === 'tab' && label === home.name),
      BACK,
      ...movesOn(({ label }) => declines(label)),
    ];
  }

  async #make(move: Move): Promise<Stride | undefined> {
    const stride = await this.#rover.make(move);
    const crashes = stride?.performed.crashes ?? [];
    this.#learnt.crashes.push(...crashes.map(({ crash }) => crash));
    this.#isDown ||= crashes.some(isFatal);
    return stride;
  }

  #whereabouts(): string {
    const { screen } = this.#rover.seen;
    return this.#rover.here ? nameOf(screen) : (screen.package ?? 'another app');
  }
}
