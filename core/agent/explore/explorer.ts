import { PlayproofError } from '../../base/errors.ts';
import { entryOf } from '../../base/maps.ts';
import type { Control } from '../../model/described-screen.ts';
import type { Refusal } from '../../model/memory.ts';
import type { ExplorationEnd } from '../../model/screen-map.ts';
import { judgeOf, type Scruples } from '../learning/refusal.ts';
import type { HeardCrash, Observation } from '../screen/operator.ts';
import { Agenda, type Pass } from './agenda.ts';
import type { Edge, Place } from './atlas.ts';
import { isUsable } from './candidates.ts';
import { BACK, type Move } from './moves.ts';
import { type Budget, isFatal, Rover, type Stride, type Terrain } from './rover.ts';
import { type Footprint, Trail } from './trail.ts';

export interface Orders extends Scruples {
  budget: Budget;
  seed: number;
  endsAtCrash: boolean;
}

export interface Crashed {
  heard: HeardCrash;
  /** The shortest known, from a cold start. */
  way: Footprint[];
  /** Where the last move was made. Undefined for a crash on starting. */
  at: Place | undefined;
  seen: Observation;
}

/** Hears of everything that an exploration does and finds. */
export interface Chronicle {
  starting(): void;
  started(): void;
  discovered(place: Place, seen: Observation): void;
  refused(place: Place, control: Control, refusal: Refusal, seen: Observation): void;
  moving(place: Place, move: Move, control: Control | undefined, seen: Observation): void;
  /** Undefined where the move could not be made. */
  moved(move: Move, stride: Stride | undefined): void;
  /** Without `move`, the app went on by itself. Without `to`, it left the screen. */
  connected(from: Place, move: Move | undefined, to: Place | undefined): void;
  crashed(crashed: Crashed): Promise<void>;
}

/** A first screen that lasts this long is no splash. */
const START = { steadyMs: 2000, mostMs: 30_000 };
/** How long a screen is watched for a late answer, before it is left or given up. */
const LINGER_MS = { afterChange: 1500, atDeadEnd: 10_000 };
const MOST_FAILED_STARTS = 2;

/** Tries every safe control of an app once, and finds its own way between the screens. */
export class Explorer {
  readonly #rover: Rover;
  readonly #trail = new Trail();
  readonly #agendas = new Map<Place, Agenda>();
  readonly #refused = new Map<Place, Set<string>>();
  /** The controls on show that may be used, by their keys. */
  #safe = new Map<string, Control>();
  #start: Place | undefined;
  /** The last move since the app started. */
  #last: Stride | undefined;
  #isDown = true;
  #hasCrashed = false;
  #hasSeenControls = false;
  #failedStarts = 0;
  readonly #hasWaitedAt = new Set<Place>();

  constructor(
    private readonly terrain: Terrain,
    private readonly orders: Orders,
    private readonly chronicle: Chronicle,
  ) {
    this.#rover = new Rover(terrain, orders.budget);
  }

  get actions(): number {
    return this.#rover.actions;
  }

  async run(): Promise<ExplorationEnd> {
    let end: ExplorationEnd | undefined;
    while (!end) {
      this.terrain.signal.throwIfAborted();
      end = this.#rover.spent ?? (await this.#advance());
    }
    // The last move may yet bring the app down.
    if (!this.#isDown) await this.#linger(LINGER_MS.afterChange);
    await this.#hearCrashes();
    if (this.#hasSeenControls || this.#hasCrashed) return end;
    const message =
      `Nothing was recognised in ${this.terrain.app}, so nothing was tried. If its picture is ` +
      'black, it forbids capture: use a build that does not. If it loads slowly, allow more time.';
    throw new PlayproofError('action-failed', message);
  }

  async #advance(): Promise<ExplorationEnd | undefined> {
    await this.#hearCrashes();
    if (this.#hasCrashed && this.orders.endsAtCrash) return 'crash';
    const { here } = this.#rover;
    if (here && !this.#isDown) return this.#advanceFrom(here);
    if (this.#failedStarts === MOST_FAILED_STARTS) return 'stuck';
    await this.#restart();
    return undefined;
  }

  async #advanceFrom(here: Place): Promise<ExplorationEnd | undefined> {
    const agenda = this.#agendaOf(here);
    for (const pass of ['first', 'second'] satisfies Pass[]) {
      const hasWork = (place: Place): boolean => this.#agendaOf(place).hasWork(pass);
      const move = agenda.next(pass, this.#safe, this.#rover.seen);
      if (move) return this.#make(here, move);
      if (!this.#rover.atlas.places.some(hasWork)) continue;

      const edge = here.edgeTowards(hasWork);
      if (edge) return this.#take(here, edge);
      if (!agenda.hasGoneBack) return this.#make(here, BACK);
      // A restart is dear, so it waits until nothing at all can be reached without one.
    }
    const hasAnyWork = (place: Place): boolean => this.#agendaOf(place).hasWork('second');
    const start = this.#start;
    if (this.#last && start && (hasAnyWork(start) || start.edgeTowards(hasAnyWork))) {
      this.#isDown = true;
      return undefined;
    }
    // A screen that nothing leads on from may still be loading.
    if (here.edges.length > 0 || this.#hasWaitedAt.has(here)) return 'explored';
    this.#hasWaitedAt.add(here);
    await this.#linger(LINGER_MS.atDeadEnd);
    return undefined;
  }

  /** One move of an edge: the next of its preparation, or else its own. */
  async #take(here: Place, edge: Edge): Promise<undefined> {
    const canMake = (move: Move): boolean => !('key' in move) || this.#safe.has(move.key);
    const isDue = (move: Move): boolean =>
      move.action === 'scroll'
        ? !canMake(edge.move) && this.#mayScrollOn()
        : !this.#trail.hasMade(move);
    const move = edge.preparation.find((each) => canMake(each) && isDue(each)) ?? edge.move;
    const actions = this.#rover.actions;
    if (canMake(move)) await this.#make(here, move);
    const hasFailed = this.#rover.actions === actions || this.#last?.move !== move;
    if (hasFailed) edge.misses++;
    return undefined;
  }

  #mayScrollOn(): boolean {
    return this.#last?.move.action !== 'scroll' || this.#last.performed.effect.kind === 'scrolled';
  }

  async #make(here: Place, move: Move): Promise<undefined> {
    const rover = this.#rover;
    const control = rover.controlFor(move);
    const preparation = move.action === 'back' ? [] : this.#trail.preparation;
    this.chronicle.moving(here, move, control, rover.seen);
    const stride = await rover.make(move);
    this.chronicle.moved(move, stride);
    this.#agendaOf(here).record(move, control, stride);
    if (!stride) return this.#noteDrift(here);

    this.#last = stride;
    this.#failedStarts = 0;
    this.#trail.follow(stride, rover.controls.keys());
    const { crashes } = stride.performed;
    await this.#report(crashes);
    if (this.#isDown) {
      here.connect(move, undefined, []);
      return undefined;
    }

    this.#survey();
    here.connect(move, stride.to, preparation);
    if (stride.to !== here) this.chronicle.connected(here, move, stride.to);
    const mayBeUnderWay =
      move.action === 'tap' && stride.performed.effect.kind === 'content_changed';
    if (stride.to === here && mayBeUnderWay) await this.#linger(LINGER_MS.afterChange);
    return undefined;
  }

  /** Watches until the screen becomes another, or the time is up. */
  async #linger(ms: number): Promise<void> {
    const rover = this.#rover;
    const { clock } = this.terrain;
    const [from, deadline] = [rover.here, clock.now() + ms];
    do {
      await rover.pause();
      await rover.look();
    } while (rover.here === from && clock.now() < deadline && rover.spent !== 'seconds');
    if (from) await this.#noteDrift(from);
  }

  /** A change of screen between two moves is put down to the last move that was made there. */
  async #noteDrift(from: Place): Promise<undefined> {
    const rover = this.#rover;
    const to = rover.here;
    if (!to) await this.#report(await rover.awaitCrashes());
    if (this.#isDown) return undefined;
    this.#survey();
    if (to === from) return undefined;

    const { preparation } = this.#trail;
    const move =
      preparation.pop() ?? (this.#last?.to === this.#last?.from ? this.#last?.move : undefined);
    if (move) from.connect(move, to, preparation);
    if (to) this.#trail.drift(to, rover.controls.keys());
    this.chronicle.connected(from, move, to);
    return undefined;
  }

  async #restart(): Promise<void> {
    const rover = this.#rover;
    this.#failedStarts++;
    this.#last = undefined;
    this.#isDown = false;
    this.#trail.restart();
    this.chronicle.starting();
    await this.terrain.launch(true);
    this.chronicle.started();
    rover.arrive(await this.#firstSteadyScreen());
    await this.#hearCrashes();
    if (this.#isDown) return;
    if (!rover.here) return this.#explainAbsence();

    this.#start = rover.here;
    this.#trail.drift(rover.here, rover.controls.keys());
    this.#survey();
  }

  async #firstSteadyScreen(): Promise<Observation> {
    const { operator, clock, signal } = this.terrain;
    const deadline = clock.now() + START.mostMs;
    let seen = await operator.observe(signal);
    for (let since = clock.now(); clock.now() < Math.min(since + START.steadyMs, deadline);) {
      if (this.#rover.spent) break;
      await this.#rover.pause();
      const previous = seen.screen;
      seen = await operator.observe(signal);
      const isBlank = seen.screen.controls.length === 0;
      if (isBlank || seen.screen.screen_id !== previous.screen_id) since = clock.now();
    }
    return seen;
  }

  #explainAbsence(): void {
    if (this.#start || this.#failedStarts < MOST_FAILED_STARTS) return;
    const front = this.#rover.seen.screen.package ?? 'something else';
    const message =
      `${this.terrain.app} starts, but ${front} is in front of it, and exploring never acts in ` +
      'another app. If that asks for a permission, grant it first.';
    throw new PlayproofError('action-failed', message);
  }

  async #hearCrashes(): Promise<void> {
    await this.#report(await this.terrain.operator.crashes.take(this.terrain.signal));
  }

  async #report(crashes: HeardCrash[]): Promise<void> {
    for (const crash of crashes) {
      this.#hasCrashed = true;
      this.#isDown ||= isFatal(crash);
      const isFrozen = crash.crash.type === 'anr';
      if (isFrozen && this.#last)
        this.#agendaOf(this.#last.from).reopen(this.#trail.movesAfterSilence);
      const way = this.#trail.wayToLastMove(isFrozen);
      await this.chronicle.crashed({
        heard: crash,
        way,
        at: this.#last?.from,
        seen: this.#rover.seen,
      });
    }
  }

  /** Takes stock of the screen on show. Every move is chosen from what this finds safe. */
  #survey(): void {
    const { here, seen, controls } = this.#rover;
    this.#safe = new Map();
    if (!here) return;
    this.#hasSeenControls ||= controls.size > 0;
    if (!this.#refused.has(here)) this.chronicle.discovered(here, seen);
    const refused = entryOf(this.#refused, here, () => new Set<string>());
    const judge = judgeOf(seen.screen, this.orders);
    for (const [key, control] of controls) {
      if (refused.has(key) || !isUsable(control, seen.screen)) continue;
      const refusal = judge(control);
      if (refusal) {
        refused.add(key);
        this.chronicle.refused(here, control, refusal, seen);
      } else {
        this.#safe.set(key, control);
      }
    }
    this.#agendaOf(here).notice(this.#safe, seen.screen);
  }

  #agendaOf(place: Place): Agenda {
    return entryOf(this.#agendas, place, () => new Agenda(this.orders.seed));
  }
}
