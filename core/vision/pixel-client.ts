import { FairQueue } from '../base/fair-queue.ts';
import { abortable, unstoppable } from '../base/waiting.ts';
import { WorkerClient } from '../base/worker-client.ts';
import type { Jobs } from '../base/worker-server.ts';
import type { Cutout } from './picture.ts';

/**
 * A worker whose jobs look at a `cutout`. Posting a frame takes longer than searching it, so its
 * pixels go through one shared buffer instead, a job at a time. Jobs with one signal, as a run's
 * are, have one share of the worker's time.
 */
export class PixelClient<Table extends Jobs> {
  readonly #worker: WorkerClient<Table>;
  #shared = new SharedArrayBuffer(0);
  readonly #queue = new FairQueue();

  constructor(name: string) {
    this.#worker = new WorkerClient(name);
  }

  run<Job extends keyof Table & string>(
    job: Job,
    input: Parameters<Table[Job]>[0],
    signal: AbortSignal,
  ): Promise<Awaited<ReturnType<Table[Job]>>> {
    const done = this.#queue.run(signal, () => {
      signal.throwIfAborted();
      const given: { cutout?: Cutout } = input;
      const lent = given.cutout ? { ...given, cutout: this.#lend(given.cutout) } : given;
      // A caller that gives up does not free the buffer: the worker is still reading it.
      return this.#worker.run(job, lent as typeof input, unstoppable());
    });
    return abortable(done, signal);
  }

  async close(): Promise<void> {
    await this.#queue.drained();
    await this.#worker.close();
  }

  #lend({ picture, window }: Cutout): Cutout {
    const { length } = picture.data;
    if (length > this.#shared.byteLength) this.#shared = new SharedArrayBuffer(length);
    const data = new Uint8Array(this.#shared, 0, length);
    data.set(picture.data);
    return { picture: { ...picture, data }, window };
  }
}
