import { Signal } from './signal.ts';

export const LOG_LEVELS = ['V', 'D', 'I', 'W', 'E', 'F'] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];
export const LOG_BUFFERS = ['main', 'system', 'crash', 'events', 'radio'] as const;
export type LogBuffer = (typeof LOG_BUFFERS)[number];

export interface LogMessage {
  buffer: LogBuffer;
  pid: number;
  tid?: number;
  level: LogLevel;
  tag: string;
  /** May hold several lines. */
  text: string;
}

export interface LogEntry extends LogMessage {
  /** Whole milliseconds since the epoch, on the device's clock. */
  time: number;
}

const CAPACITY = 10_000;

/** What logd holds. */
export class Log {
  readonly written = new Signal<LogEntry>();
  readonly injected = new Signal<Buffer>();
  readonly #now: () => number;
  #entries: LogEntry[] = [];

  constructor(now: () => number) {
    this.#now = now;
  }

  get entries(): readonly LogEntry[] {
    return this.#entries;
  }

  write(messages: LogMessage[], time: number = this.#now()): void {
    for (const message of messages) {
      const entry = { ...message, time };
      this.#entries.push(entry);
      this.written.emit(entry);
    }
    if (this.#entries.length > CAPACITY) this.#forgetOldest();
  }

  /** Sends bytes to the live readers as they are, without keeping them. */
  inject(bytes: Buffer): void {
    this.injected.emit(bytes);
  }

  /** Each buffer has its own room, so a flood in one leaves a crash in another. */
  #forgetOldest(): void {
    const keepsFrom = this.#entries.length - CAPACITY / 2;
    const isKept = ({ buffer }: LogEntry, place: number): boolean =>
      place >= keepsFrom || buffer !== 'main';
    this.#entries = this.#entries.filter(isKept).slice(-0.9 * CAPACITY);
  }

  clear(buffers: readonly LogBuffer[]): void {
    this.#entries = this.#entries.filter((entry) => !buffers.includes(entry.buffer));
  }
}
