import { parentPort } from 'node:worker_threads';
import { type ErrorCode, messageOf, PlayproofError } from './errors.ts';

/** What a worker can do: functions of one argument, by name. */
export type Jobs = Record<string, (input: never) => unknown>;

export interface JobRequest {
  id: number;
  job: string;
  input: unknown;
}

export type JobReply =
  { id: number; output: unknown } | { id: number; error: string; code?: ErrorCode };

/** Serves `jobs` to a `WorkerClient`, one at a time and in order. */
export function serveJobs(jobs: Jobs): void {
  let queue = Promise.resolve();

  async function answer({ id, job, input }: JobRequest): Promise<void> {
    try {
      const output = await jobs[job]?.(input as never);
      parentPort?.postMessage({ id, output } satisfies JobReply);
    } catch (error) {
      const code = error instanceof PlayproofError ? error.code : undefined;
      parentPort?.postMessage({ id, error: messageOf(error), code } satisfies JobReply);
    }
  }

  parentPort?.on('message', (request: JobRequest) => {
    queue = queue.then(() => answer(request));
  });
}
