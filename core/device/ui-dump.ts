import { PlayproofError } from '../base/errors.ts';
import { abortable, follow } from '../base/waiting.ts';
import { shapes } from './shell/command-shapes.ts';
import type { Shell } from './shell/shell.ts';

const CLOSING_TAG = '</hierarchy>';

/** Cuts the XML out of what `uiautomator dump` prints, which exits with 0 also when it fails. */
export function extractDump(output: string): string {
  const start = output.indexOf('<?xml');
  const end = output.lastIndexOf(CLOSING_TAG);
  if (start >= 0 && end > start) return output.slice(start, end + CLOSING_TAG.length);

  const said = /ERROR: .*|^.*already registered.*/m.exec(output)?.[0] ?? output;
  const hint = said.includes('idle state')
    ? ' The screen never stops moving: use "ocr" or "template" there.'
    : '';
  const message = `The UI dump failed: "${said.trim().slice(0, 200)}".${hint}`;
  throw new PlayproofError('dump-failed', message);
}

/** Takes UI dumps one at a time, because Android refuses a second automation client. */
export class UiDumper {
  #previous: Promise<unknown> = Promise.resolve();
  /** The newest dump that somebody is waiting to act on, while it lasts. */
  #urgent: Promise<string> | undefined;
  readonly #yielding = new Set<AbortController>();

  constructor(private readonly shell: Shell) {}

  dump(signal: AbortSignal): Promise<string> {
    for (const attempt of this.#yielding) attempt.abort();
    const dump = this.#inTurn(signal);
    this.#urgent = dump;
    void this.#previous.then(() => {
      if (this.#urgent === dump) this.#urgent = undefined;
    });
    return dump;
  }

  /** A dump that holds up no other: it gives way to one, and then takes that one's result. */
  async dumpForEvidence(signal: AbortSignal): Promise<string> {
    for (;;) {
      const attempt = new AbortController();
      const unfollow = follow(attempt, signal);
      this.#yielding.add(attempt);
      const urgent = this.#urgent;
      try {
        return await (urgent ? abortable(urgent, signal) : this.#inTurn(attempt.signal));
      } catch (error) {
        if (signal.aborted || error instanceof PlayproofError) throw error;
        // It gave way, or the dump that it shared was cancelled.
        if (urgent) await this.#previous;
        else if (!attempt.signal.aborted) throw error;
      } finally {
        this.#yielding.delete(attempt);
        unfollow();
      }
    }
  }

  #inTurn(signal: AbortSignal): Promise<string> {
    const dump = this.#previous.then(async () =>
      extractDump(await this.shell.text(shapes.uiDump(), signal)),
    );
    this.#previous = dump.catch(() => {});
    return dump;
  }
}
