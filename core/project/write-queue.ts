import { realpath } from 'node:fs/promises';
import { PlayproofError } from '../base/errors.ts';
import { awaitLock } from '../base/process-lock.ts';
import { Turns } from '../model/turns.ts';

const PATIENCE_MS = 15_000;

/** Makes changes to a project's files one at a time: in the order asked, and across processes. */
export class WriteQueue {
  readonly #turns = new Turns();

  constructor(private readonly root: string) {}

  run<Result>(change: () => Promise<Result>): Promise<Result> {
    return this.#turns.take(async () => {
      const release = await this.#lock();
      return change().finally(release);
    });
  }

  drained(): Promise<void> {
    return this.#turns.drained();
  }

  async #lock(): Promise<() => void> {
    const key = `files of ${await realpath(this.root).catch(() => this.root)}`;
    const attempt = await awaitLock(key, `process ${process.pid}`, PATIENCE_MS);
    if ('release' in attempt) return attempt.release;
    const message = `${this.root} is being written by ${attempt.heldBy}. Try again.`;
    throw new PlayproofError('write-failed', message);
  }
}
