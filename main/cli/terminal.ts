import { stripVTControlCharacters } from 'node:util';
import picocolors from 'picocolors';

export type Colors = ReturnType<typeof picocolors.createColors>;

/** Text from a task, a device or an app, made unable to steer the terminal. */
export function plain(text: string): string {
  return stripVTControlCharacters(text).replace(/(?![\n\t])\p{Cc}/gu, ' ');
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

const ERASE_LINE = '\r\u001b[2K';

/** Where the CLI writes. With `--json`, stdout carries one JSON value and nothing else. */
export class Terminal {
  readonly colors: Colors;
  readonly #human: NodeJS.WriteStream;
  #showsStatus = false;

  constructor(readonly isJson: boolean) {
    this.#human = isJson ? process.stderr : process.stdout;
    const wanted = process.env.FORCE_COLOR ?? (this.#human.isTTY && this.#human.hasColors());
    this.colors = picocolors.createColors(Boolean(wanted) && wanted !== '0');
  }

  say(line = ''): void {
    this.#eraseStatus();
    this.#human.write(`${line}\n`);
  }

  warn(line: string): void {
    this.#eraseStatus();
    process.stderr.write(`${line}\n`);
  }

  /** A passing line that the next one replaces. Logs are spared it. */
  status(text: string): void {
    if (!this.#human.isTTY) return;
    // A line that wraps cannot be erased.
    this.#human.write(ERASE_LINE + this.colors.dim(this.fit(plain(text).replaceAll('\n', ' '))));
    this.#showsStatus = true;
  }

  /** Cuts text to what is left of a terminal's line. A Chinese character takes two columns. */
  fit(text: string, used = 0): string {
    if (!this.#human.isTTY) return text;
    const room = ((this.#human.columns || 80) - used - 1) / (/[^ -ɏ…]/.test(text) ? 2 : 1);
    return text.length <= room ? text : `${text.slice(0, Math.max(0, room - 1))}…`;
  }

  /** The command's result, where JSON was asked for. */
  result(value: unknown): void {
    if (this.isJson) this.json(value);
  }

  json(value: unknown): void {
    this.#eraseStatus();
    process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
  }

  #eraseStatus(): void {
    if (this.#showsStatus) this.#human.write(ERASE_LINE);
    this.#showsStatus = false;
  }
}
