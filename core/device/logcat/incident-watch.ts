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

/** The log comes by another socket than the news that a process has gone. */
const LOG_LAG_MS = 400;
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
  readonly #frozenApps = new Set<string | null>();
  readonly #frozenPids = new Set<number | null>();
  readonly #exceptionsByPid = new Map<number | null, Set<string>>();
  readonly #obituaries: { pid: number; line: string }[] = [];
  #cancelHandOver: (() => void) | null = null;

  constructor(
    private readonly log: LogStream,
    private readonly screen: Screen,
  ) {
    log.entries.add((entry) => {
      this.#reader.push(entry);
      this.#noteObituary(entry);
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
    await this.#reported.until(() => this.#frozenApps.has(app), deadline, signal);
  }

  /** For a process that has gone: whether its end is reported anyway, or else the system's lines on it. */
  async accountOf(pid: number, signal: AbortSignal): Promise<'reported' | string[]> {
    const isReported = (): boolean => this.#reader.hasCrashed(pid) || this.#frozenPids.has(pid);
    if (!isReported()) await sleep(systemClock, LOG_LAG_MS, signal);
    if (isReported()) return 'reported';
    return this.#obituaries.filter((each) => each.pid === pid).map(({ line }) => line);
  }

  /** Stops, after reporting all that the device has logged. Without a device, all that has come. */
  async finish(signal: AbortSignal): Promise<void> {
    try {
      await this.log.finish(signal);
    } finally {
      this.#handOver();
    }
  }

  #noteObituary({ message, line }: LogEntry): void {
    const pid = OBITUARY.exec(message)?.slice(1).find(Boolean);
    if (pid === undefined) return;
    this.#obituaries.push({ pid: Number(pid), line });
    if (this.#obituaries.length > KEPT_OBITUARIES) this.#obituaries.shift();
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
      if (this.#reader.awaitsTombstone && mayWait) this.#handOverSoon(openedAt);
      else this.#handOver();
    });
  }

  #handOver(): void {
    this.#cancelHandOver?.();
    this.#cancelHandOver = null;
    for (const incident of this.#reader.take()) {
      if (incident.type === 'anr') {
        this.#frozenApps.add(incident.process);
        this.#frozenPids.add(incident.pid);
      }
      if (!this.#isRepeat(incident)) this.incidents.emit(incident);
    }
    this.#reported.fire();
  }
}
