import { systemClock } from '../../base/clock.ts';
import { Listeners } from '../../base/listeners.ts';
import { Pulse, sleep } from '../../base/waiting.ts';
import type { Screen } from '../screen/screen.ts';
import { type Incident, IncidentReader } from './incidents.ts';
import type { LogEntry } from './log-line.ts';
import type { LogStream } from './log-stream.ts';

/** The lines of one incident are written in a burst. */
const BURST_MS = 100;
const TOMBSTONE_WAIT_MS = 2000;
/** Android gathers stack traces before it logs an ANR, which can take this long. */
const LATE_ANR_MS = 15_000;

/** An app that ends this soon after an ANR has ended of it. */
const ANR_AFTERMATH_MS = 60_000;
/** The log comes by another socket than the news that a process has gone. */
const LOG_LAG_MS = 400;
/** The system logs every death, so until it has, the log is behind. */
const LONGEST_LOG_LAG_MS = 2000;
/** An exception is often thrown on every frame, and a broken build can throw many kinds. */
const MOST_EXCEPTIONS_PER_PROCESS = 20;
const KEPT_OBITUARIES = 200;
/** How the system tells of a process that it has killed or seen end. Each has the pid as a group. */
const OBITUARY =
  /^(?:Killing (\d+):|Kill '.*' \((\d+)\)|Process (?:\S+ \(pid )?(\d+)\)? (?:has died|exited))/;

/** Reports the crashes, ANRs and exceptions in a device's log as they happen. */
export class IncidentWatch {
  readonly incidents = new Listeners<Incident>();
  readonly #reader = new IncidentReader();
  readonly #reported = new Pulse(systemClock);
  /** When the last ANR was reported, by package and by pid. */
  readonly #frozenAt = new Map<string | number | null, number>();
  readonly #exceptionsByPid = new Map<number | null, Set<string>>();
  readonly #obituaries: { pid: number; line: string }[] = [];
  /** The log's last line of error level, which is all that incidents are made of. */
  #lastErrorAt = -Infinity;
  #cancelHandOver: (() => void) | null = null;

  constructor(
    private readonly log: LogStream,
    private readonly screen: Screen,
  ) {
    log.entries.add((entry) => {
      this.#reader.push(entry);
      this.#noteObituary(entry);
      if ('EFA'.includes(entry.level)) this.#lastErrorAt = systemClock.now();
      if (this.#reader.hasOpen && !this.#cancelHandOver) this.#handOverSoon(systemClock.now());
    });
  }

  /** Every line that it reads. */
  get entries(): Listeners<LogEntry> {
    return this.log.entries;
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
    await this.#reported.until(() => this.#frozeWithin(LATE_ANR_MS, app), deadline, signal);
  }

  /** For a process that has gone: whether its end is reported anyway, or else the system's lines on it. */
  async accountOf(pid: number, signal: AbortSignal): Promise<'reported' | string[]> {
    const isReported = (): boolean =>
      this.#reader.hasCrashed(pid) || this.#frozeWithin(ANR_AFTERMATH_MS, pid);
    const lines = (): string[] =>
      this.#obituaries.filter((each) => each.pid === pid).map(({ line }) => line);
    const deadline = systemClock.now() + LONGEST_LOG_LAG_MS;
    if (!isReported()) await sleep(systemClock, LOG_LAG_MS, signal);
    await this.#reported.until(() => isReported() || lines().length > 0, deadline, signal);
    return isReported() ? 'reported' : lines();
  }

  /** Stops, after reporting all that the device has logged. Without a device, all that has come. */
  async finish(signal: AbortSignal): Promise<void> {
    try {
      await this.log.finish(signal);
    } finally {
      this.#handOver();
    }
  }

  #frozeWithin(ms: number, appOrPid: string | number): boolean {
    return systemClock.now() - (this.#frozenAt.get(appOrPid) ?? -Infinity) < ms;
  }

  #noteObituary({ message, line }: LogEntry): void {
    const pid = OBITUARY.exec(message)?.slice(1).find(Boolean);
    if (pid === undefined) return;
    this.#obituaries.push({ pid: Number(pid), line });
    if (this.#obituaries.length > KEPT_OBITUARIES) this.#obituaries.shift();
    this.#reported.fire();
  }

  #isRepeat({ type, pid, cause, frames }: Incident): boolean {
    if (type !== 'engine_exception') return false;
    const key = JSON.stringify([cause?.replace(/\d+/g, '#'), frames[0]]);
    const known = this.#exceptionsByPid.get(pid) ?? new Set();
    if (known.has(key) || known.size >= MOST_EXCEPTIONS_PER_PROCESS) return true;
    this.#exceptionsByPid.set(pid, known.add(key));
    return false;
  }

  #handOverSoon(openedAt: number): void {
    this.#cancelHandOver = systemClock.at(systemClock.now() + BURST_MS, () => {
      const mayWait = systemClock.now() - openedAt < TOMBSTONE_WAIT_MS;
      const mayGoOn = systemClock.now() - this.#lastErrorAt < BURST_MS;
      if ((this.#reader.awaitsTombstone || mayGoOn) && mayWait) this.#handOverSoon(openedAt);
      else this.#handOver();
    });
  }

  #handOver(): void {
    this.#cancelHandOver?.();
    this.#cancelHandOver = null;
    for (const incident of this.#reader.take()) {
      if (incident.type === 'anr') {
        this.#frozenAt.set(incident.process, systemClock.now());
        this.#frozenAt.set(incident.pid, systemClock.now());
      }
      if (!this.#isRepeat(incident)) this.incidents.emit(incident);
    }
    this.#reported.fire();
  }
}
