import { type Clock, systemClock } from './clock.ts';

interface Turn {
  /** How much its owner will have had when it starts. The least goes first. */
  place: number;
  owner: object;
  start: () => void;
}

/** Runs jobs one at a time, so that all who keep asking get the same time, whatever their jobs cost. */
export class FairQueue {
  readonly #waiting: Turn[] = [];
  readonly #had = new WeakMap<object, number>();
  /** The place of the last job begun. Nobody saves up time by being idle. */
  #now = 0;
  #isBusy = false;
  #everything: Promise<unknown> = Promise.resolve();

  constructor(private readonly clock: Clock = systemClock) {}

  run<Result>(owner: object, job: () => Promise<Result>): Promise<Result> {
    const turn = new Promise<void>((start) => {
      this.#waiting.push({ owner, start, place: this.#now });
    });
    const done = turn.then(() => this.#timed(owner, job));
    this.#everything = Promise.allSettled([this.#everything, done]).then(() => {});
    if (!this.#isBusy) this.#startNext();
    return done;
  }

  /** Resolves once all the jobs so far have ended. */
  async drained(): Promise<void> {
    await this.#everything;
  }

  async #timed<Result>(owner: object, job: () => Promise<Result>): Promise<Result> {
    const startedAt = this.clock.now();
    try {
      return await job();
    } finally {
      this.#had.set(owner, this.#now + this.clock.now() - startedAt);
      // The owner may be about to ask again, and have the better claim.
      setImmediate(() => this.#startNext());
    }
  }

  #startNext(): void {
    for (const turn of this.#waiting)
      turn.place = Math.max(turn.place, this.#had.get(turn.owner) ?? 0);
    const [next] = this.#waiting.toSorted((a, b) => a.place - b.place);
    this.#isBusy = next !== undefined;
    if (!next) return;
    this.#waiting.splice(this.#waiting.indexOf(next), 1);
    this.#now = next.place;
    next.start();
  }
}
