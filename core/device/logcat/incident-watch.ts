import { systemClock } from '../../base/clock.ts';
import { Listeners } from '../../base/listeners.ts';
import { Pulse } from '../../base/waiting.ts';
import type { Screen } from '../screen/screen.ts';
import { type Incident, IncidentReader } from './incidents.ts';
import type { LogStream } from './log-stream.ts';

/** The lines of one incident are written in a burst. */
const BURST_MS = 100;
const TOMBSTONE_WAIT_MS = 2000;
/** Android gathers stack traces before it logs an ANR, which can take this long. */
const LATE_ANR_MS = 15_000;

/** Reports the crashes and ANRs in a device's log as they happen. */
export class IncidentWatch {
  readonly incidents = new Listeners<Incident>();
  readonly #reader = new IncidentReader();
  readonly #reported = new Pulse(systemClock);
  readonly #frozenApps = new Set<string | null>();
  #cancelHandOver: (() => void) | null = null;

  constructor(
    private readonly log: LogStream,
    private readonly screen: Screen,
  ) {
    log.entries.add((entry) => {
      this.#reader.push(entry);
      if (this.#reader.hasOpen && !this.#cancelHandOver) this.#handOverSoon(systemClock.now());
    });
  }

  start(signal: AbortSignal): Promise<void> {
    return this.log.start(signal);
  }

  /** Where the system shows that an app is not responding, waits for the log to say so too. */
  async awaitLateAnr(signal: AbortSignal): Promise<void> {
    const title = await this.screen.focusTitle(signal);
    const app = /^Application Not Responding: (\S+)/.exec(title ?? '')?.[1];
    if (app === undefined) return;
    const deadline = systemClock.now() + LATE_ANR_MS;
    await this.#reported.until(() => this.#frozenApps.has(app), deadline, signal);
  }

  /** Stops, after reporting all that the device has logged. Without a device, all that has come. */
  async finish(signal: AbortSignal): Promise<void> {
    try {
      await this.log.finish(signal);
    } finally {
      this.#handOver();
    }
  }

  #handOverSoon(openedAt: number): void {
    this.#cancelHandOver = systemClock.at(systemClock.now() + BURST_MS, () => {
      const mayWait = systemClock.now() - openedAt < TOMBSTONE_WAIT_MS;
      if (this.#reader.awaitsTombstone && mayWait) this.#handOverSoon(openedAt);
      else this.#handOver();
    });
  }

  #handOver(): void {
    this.#cancelHandOver?.();
    this.#cancelHandOver = null;
    for (const incident of this.#reader.take()) {
      if (incident.type === 'anr') this.#frozenApps.add(incident.process);
      this.incidents.emit(incident);
    }
    this.#reported.fire();
  }
}
