// How far behind the phone we are. Timeouts and the grace after an input are longer by as much.

export const SLOW_LINK = { lagMs: 400, remedy: 'Use a cable, or lower capture.scrcpy.bit_rate.' };

/** A busy computer delays a few answers, and a slow link all of them. */
const ROUND_TRIP_WINDOW_MS = 4000;
/** A phone's clock runs a little faster or slower than ours. */
const DRIFT = 0.001;
const MOST_BACKLOG_MS = 5000;

/** The time to the phone and back: the least of the last few seconds. */
export class RoundTrips {
  #recent: { at: number; ms: number }[] = [];

  get ms(): number {
    return this.#recent[0]?.ms ?? 0;
  }

  note(ms: number, at: number): void {
    const stillLeast = this.#recent.filter(
      (each) => each.ms < ms && each.at > at - ROUND_TRIP_WINDOW_MS,
    );
    this.#recent = [...stillLeast, { at, ms }];
  }
}

/** How much longer the newest picture took to arrive than the quickest did. */
export class VideoBacklog {
  ms = 0;
  #quickest = Infinity;
  #lastArrival = 0;

  note(ptsMicros: bigint, arrivedAt: number): void {
    const transit = arrivedAt - Number(ptsMicros) / 1000;
    const drift = DRIFT * (arrivedAt - this.#lastArrival);
    this.#quickest = Math.min(this.#quickest + drift, transit);
    this.#lastArrival = arrivedAt;
    this.ms = Math.min(transit - this.#quickest, MOST_BACKLOG_MS);
  }
}
