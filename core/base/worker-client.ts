import { Worker } from 'node:worker_threads';
import { messageOf, PlayproofError } from './errors.ts';
import { installedPath } from './installation.ts';
import { abortable } from './waiting.ts';
import type { JobReply, JobRequest, Jobs } from './worker-server.ts';

const JOB_TIMEOUT_MS = 60_000;

/** Runs jobs on a worker thread, which starts on first use and again after it has died. */
export class WorkerClient<Table extends Jobs> {
  #worker: Worker | null = null;
  #nextId = 1;
  #lastJob: Promise<unknown> = Promise.resolve();
  readonly #pending = new Map<number, (reply: JobReply) => void>();

  /** @param name The worker's bundle in dist/, without its extension. */
  constructor(private readonly name: string) {}

  async run<Job extends keyof Table & string>(
    job: Job,
    input: Parameters<Table[Job]>[0],
    signal: AbortSignal,
  ): Promise<Awaited<ReturnType<Table[Job]>>> {
    signal.throwIfAborted();
    const reply = await abortable(this.#send({ id: this.#nextId++, job, input }), signal);
    if ('error' in reply) {
      if (reply.code) throw new PlayproofError(reply.code, reply.error);
      throw new PlayproofError('worker-failed', `The ${this.name} failed: ${reply.error}`);
    }
    return reply.output as Awaited<ReturnType<Table[Job]>>;
  }

  async close(): Promise<void> {
    // Ending a thread in the middle of a native call can take the whole process down.
    await this.#lastJob;
    await this.#worker?.terminate();
  }

  #send(request: JobRequest): Promise<JobReply> {
    const worker = (this.#worker ??= this.#start());
    const timer = setTimeout(() => {
      this.#abandon(worker, `it gave no answer in ${JOB_TIMEOUT_MS / 1000} s`);
      void worker.terminate();
    }, JOB_TIMEOUT_MS);

    const reply = new Promise<JobReply>((resolve) => this.#pending.set(request.id, resolve));
    worker.postMessage(request);
    this.#lastJob = reply.then(() => {
      clearTimeout(timer);
      this.#pending.delete(request.id);
    });
    return reply;
  }

  #start(): Worker {
    const worker = new Worker(installedPath('dist', `${this.name}.js`));
    worker.on('message', (reply: JobReply) => this.#pending.get(reply.id)?.(reply));
    worker.on('error', (error) => this.#abandon(worker, messageOf(error)));
    worker.on('exit', () => this.#abandon(worker, 'it has exited'));
    return worker;
  }

  #abandon(worker: Worker, error: string): void {
    if (this.#worker !== worker) return;
    this.#worker = null;
    for (const [id, settle] of this.#pending) settle({ id, error });
  }
}
