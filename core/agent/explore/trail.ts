import type { Deed } from '../deeds.ts';
import type { Place } from './atlas.ts';
import { idOf, inWords, type Move } from './moves.ts';
import { hasShown, type Stride } from './rover.ts';

/** A move, with what a task needs to make it again. */
export interface Footprint {
  move: Move;
  words: string;
  deeds: Deed[];
}

/** A stay on a screen. It goes on after a side trip, as a list stays scrolled behind a dialog. */
interface Visit {
  place: Place;
  /** The moves that changed something here. */
  changes: Footprint[];
  /** The ids of all the moves that were made here. */
  made: Set<string>;
  /** The keys of the controls that have been on show. */
  keys: Set<string>;
  /** For a control that first showed after a side trip: that trip. */
  unlockedBy: Map<string, Footprint[]>;
  /** How the next visit was reached. */
  exit: Footprint[];
}

/** A frozen app is only reported after several more taps. Each footprint holds a frame. */
const MOST_FRUITLESS = 8;
const MOST_CHANGES = 20;

/** Keeps the shortest known way from a cold start to each place, and to the last move. */
export class Trail {
  readonly #ways = new Map<Place, Footprint[]>();
  #visits: Visit[] = [];
  #fruitless: Footprint[] = [];
  #last: { approach: Footprint[]; moves: Footprint[] } = { approach: [], moves: [] };

  /** What has been done on this screen that the next move may depend on. */
  get preparation(): Move[] {
    return this.#visits.at(-1)?.changes.map(({ move }) => move) ?? [];
  }

  hasMade(move: Move): boolean {
    return this.#visits.at(-1)?.made.has(idOf(move)) ?? false;
  }

  /** The way to the last move and through it. With `isFrozen`, also the idle taps before it. */
  wayToLastMove(isFrozen: boolean): Footprint[] {
    const { approach, moves } = this.#last;
    return [...approach, ...(isFrozen ? moves : moves.slice(-1))];
  }

  /** The moves after the first that got no answer. A frozen app never saw them. */
  get movesAfterSilence(): Move[] {
    return this.#last.moves.slice(1).map(({ move }) => move);
  }

  restart(): void {
    this.#visits = [];
    this.#fruitless = [];
    this.#last = { approach: [], moves: [] };
  }

  /** The app has got here by itself: on starting, or some time after the last move. */
  drift(to: Place, keys: Iterable<string>): void {
    const visit = this.#visits.at(-1);
    const [idle] = visit?.changes.length ? [] : this.#fruitless.slice(-1);
    const exit = [...(visit?.changes ?? []), ...(idle ? [idle] : [])];
    if (visit?.place !== to) this.#arrive(to, exit, keys);
  }

  /** @param keys Those of the controls that show afterwards. */
  follow({ move, from, to, performed, deeds }: Stride, keys: Iterable<string>): void {
    const visit = this.#visits.at(-1);
    if (!visit) return;
    const footprint = { move, words: inWords(move, performed.control), deeds };
    const trip = ('key' in move && visit.unlockedBy.get(move.key)) || [];
    const before = [...trip, ...visit.changes];
    this.#last = {
      approach: [...(this.#ways.get(from) ?? []), ...before],
      moves: [...this.#fruitless, footprint],
    };
    visit.made.add(idOf(move));

    if (to !== from) return to && this.#arrive(to, [...before, footprint], keys);
    for (const key of keys) visit.keys.add(key);
    if (hasShown(performed) || move.action === 'fill') {
      if (visit.changes.length < MOST_CHANGES) visit.changes.push(footprint);
      this.#fruitless = [];
    } else {
      this.#fruitless = [...this.#fruitless, footprint].slice(-MOST_FRUITLESS);
    }
  }

  #arrive(place: Place, exit: Footprint[], keys: Iterable<string>): void {
    const left = this.#visits.at(-1);
    const way = left ? [...(this.#ways.get(left.place) ?? []), ...exit] : [];
    if (way.length < (this.#ways.get(place)?.length ?? Infinity)) this.#ways.set(place, way);
    if (left) left.exit = exit;
    this.#fruitless = [];

    const index = this.#visits.findIndex((each) => each.place === place);
    const resumed = this.#visits[index];
    if (!resumed) {
      const fresh = { changes: [], made: new Set<string>(), unlockedBy: new Map(), exit: [] };
      this.#visits.push({ place, keys: new Set(keys), ...fresh });
      return;
    }
    const trip = this.#visits
      .slice(index)
      .flatMap((each) => each.exit)
      .filter((footprint) => !resumed.changes.includes(footprint));
    this.#visits.length = index + 1;
    for (const key of keys) {
      if (!resumed.keys.has(key)) resumed.unlockedBy.set(key, trip);
      resumed.keys.add(key);
    }
  }
}
