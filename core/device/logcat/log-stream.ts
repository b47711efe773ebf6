import { systemClock } from '../../base/clock.ts';
import { PlayproofError } from '../../base/errors.ts';
import { Listeners } from '../../base/listeners.ts';
import { follow, sleep } from '../../base/waiting.ts';
import type { Link } from '../link.ts';
import { shapes } from '../shell/command-shapes.ts';
import type { Shell } from '../shell/shell.ts';
import { type LogEntry, parseLogLine } from './log-line.ts';

const REOPEN_MS = 500;

/** Now by the device's clock, as seconds and three decimals. */
export async function deviceTime(shell: Shell, signal: AbortSignal): Promise<string> {
  const output = await shell.text(shapes.time(), signal);
  // Older systems print "%N" or "N" for the fraction.
  const [, seconds, fraction = '000'] = /^(\d+)(?:\.(\d{3}))?/.exec(output.trim()) ?? [];
  if (seconds !== undefined) return `${seconds}.${fraction}`;
  throw new PlayproofError('device-failed', `${shell.serial} does not tell its time.`);
}

/** A device's log from one moment on: every entry once, across any number of reconnections. */
export class LogStream {
  readonly entries = new Listeners<LogEntry>();
  readonly #stopped = new AbortController();
  #following: Promise<void> = Promise.resolve();
  /** The time of the newest entry so far, and how often each line was seen at that time. */
  #cursor = { time: '', seen: new Map<string, number>() };

  constructor(
    private readonly link: Link,
    private readonly shell: Shell,
  ) {}

  /** Begins now by the device's clock, which is not the host's. Its log holds days of the past. */
  async start(signal: AbortSignal): Promise<void> {
    this.#cursor.time = await deviceTime(this.shell, signal);
    this.#following = this.#follow();
  }

  stop(): void {
    this.#stopped.abort();
  }

  /** Stops, after fetching what the device has logged but not yet sent. */
  async finish(signal: AbortSignal): Promise<void> {
    this.stop();
    await this.#following;
    const { bytes, exitCode } = await this.shell.read(shapes.dumpLog(this.#cursor.time), signal);
    await this.#deliver(bytes.toString().split(/\r?\n/));
    if (exitCode === 0) return;
    const said = bytes.toString().trim().slice(0, 200);
    throw new PlayproofError('device-failed', `logcat failed on ${this.link.serial}: ${said}`);
  }

  async #follow(): Promise<void> {
    const unfollow = follow(this.#stopped, this.link.ended);
    const { signal } = this.#stopped;
    for (let attempt = 0; !signal.aborted; attempt++) {
      try {
        if (attempt > 0) await sleep(systemClock, REOPEN_MS, signal);
        await this.link.whenUp(signal);
        const output = await this.shell.start(shapes.followLog(this.#cursor.time), signal);
        await this.#deliver(output.lines());
      } catch {
        // The device keeps its log, so the next attempt brings what this one missed.
      }
    }
    unfollow();
  }

  /** logcat starts again at the cursor's time, so the entries of that instant come twice. */
  async #deliver(lines: AsyncIterable<string> | Iterable<string>): Promise<void> {
    const repeats = new Map(this.#cursor.seen);
    for await (const line of lines) {
      const entry = parseLogLine(line);
      if (!entry) continue;

      const repeatsLeft = repeats.get(entry.line) ?? 0;
      if (repeatsLeft > 0) {
        repeats.set(entry.line, repeatsLeft - 1);
        continue;
      }
      this.#advance(entry);
      this.entries.emit(entry);
    }
  }

  #advance({ time, line }: LogEntry): void {
    if (Number(time) > Number(this.#cursor.time)) this.#cursor = { time, seen: new Map() };
    if (time !== this.#cursor.time) return;
    this.#cursor.seen.set(line, (this.#cursor.seen.get(line) ?? 0) + 1);
  }
}
