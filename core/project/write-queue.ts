import { realpath } from 'node:fs/promises';
import { setTimeout as pause } from 'node:timers/promises';
import { PlayproofError } from '../base/errors.ts';
import { tryLock } from '../base/process-lock.ts';

const RETRY_MS = 10;
const PATIENCE_MS = 15_000;

/** Makes changes to a project's files one at a time: in the order asked, and across processes. */
export class WriteQueue {
  #last: Promise<unknown> = Promise.resolve();

  constructor(private readonly root: string) {}

  run<Result>(change: () => Promise<Result>): Promise<Result> {
    const result = this.#last.then(async () => {
      const release = await this.#lock();
      return change().finally(release);
    });
    this.#last = result.catch(() => {});
    return result;
  }

  async drained(): Promise<void> {
    await this.#last;
  }

  async #lock(): Promise<() => void> {
    const key = `files of ${await realpath(this.root).catch(() => this.root)}`;
    const deadline = performance.now() + PATIENCE_MS;
    for (;;) {
      const attempt = await tryLock(key, `process ${process.pid}`);
      if ('release' in attempt) return attempt.release;
      if (performance.now() > deadline) {
        const message = `${this.root} is being written by ${attempt.heldBy}. Try again.`;
        throw new PlayproofError('write-failed', message);
      }
      await pause(RETRY_MS);
    }
  }
}
