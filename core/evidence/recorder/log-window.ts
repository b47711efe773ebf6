import type { LogEntry } from '../../device/logcat/log-line.ts';

/** In a flood, the oldest lines go before their time. */
const MAX_ENTRIES = 50_000;

/** The device's log of the last `keepMs`, by when each line arrived. */
export class LogWindow {
  #held: { entry: LogEntry; at: number }[] = [];
  #pruneAt = 1024;

  constructor(private readonly keepMs: number) {}

  add(entry: LogEntry, at: number): void {
    this.#held.push({ entry, at });
    if (this.#held.length < this.#pruneAt) return;
    this.#held = this.#held.filter((held) => held.at >= at - this.keepMs).slice(-MAX_ENTRIES);
    this.#pruneAt = 2 * this.#held.length + 1024;
  }

  since(time: number, until = Infinity): LogEntry[] {
    return this.#held.filter(({ at }) => at >= time && at <= until).map(({ entry }) => entry);
  }
}
