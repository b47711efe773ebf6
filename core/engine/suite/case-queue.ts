import type { Clock } from '../../base/clock.ts';
import { Pulse, unstoppable } from '../../base/waiting.ts';
import type { Attempt } from '../../model/suite/suite-result.ts';
import type { Case } from '../../model/suite/suite.ts';

/** One case to play. */
export interface Job {
  listed: Case;
  /** Its place in the suite, from 1. */
  index: number;
  /** The one device that may play it, where each plays every case. */
  onlyOn?: string;
  attempts: Attempt[];
}

/** Hands jobs to devices as they come free. A job whose device is lost can come back. */
export class CaseQueue {
  readonly #waiting: Job[];
  readonly #taken = new Set<Job>();
  readonly #changes: Pulse;

  /** @param jobs In the order in which to hand them out. */
  constructor(jobs: Job[], clock: Clock) {
    this.#waiting = [...jobs];
    this.#changes = new Pulse(clock);
  }

  get waiting(): readonly Job[] {
    return this.#waiting;
  }

  /** Undefined once there is nothing left for this device, and nothing can come back. */
  async take(device: string): Promise<Job | undefined> {
    const isForIt = ({ onlyOn = device, attempts }: Job): boolean =>
      onlyOn === device && !attempts.some((each) => each.cause && each.device === device);
    for (;;) {
      const place = this.#waiting.findIndex(isForIt);
      const [job] = place < 0 ? [] : this.#waiting.splice(place, 1);
      if (job) this.#taken.add(job);
      const mayComeBack = (): boolean => [...this.#taken].some(isForIt);
      if (job ?? !mayComeBack()) return job;
      // Whoever holds a job ends it, also on a stop.
      await this.#changes.until(
        () => this.#waiting.some(isForIt) || !mayComeBack(),
        Infinity,
        unstoppable(),
      );
    }
  }

  finish(job: Job): void {
    this.#taken.delete(job);
    this.#changes.fire();
  }

  /** It is handed out next. */
  giveBack(job: Job): void {
    this.#waiting.unshift(job);
    this.finish(job);
  }

  /** What is being played goes on, and nothing more is handed out. */
  close(): void {
    this.#waiting.length = 0;
    this.#changes.fire();
  }
}
