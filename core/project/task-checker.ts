import { unstoppable } from '../base/waiting.ts';
import { WorkerClient } from '../base/worker-client.ts';
import { isError } from '../model/problem.ts';
import type { Mentions } from '../model/task/template-mentions.ts';
import type { CheckerJobs } from './checker-worker.ts';
import type { Inspection } from './inspect-task.ts';
import { invalidFile } from './json-file.ts';
import type { Project } from './project.ts';

/** Checks tasks on a thread of their own: a large one would hold up the mirror at each edit. */
export class TaskChecker {
  readonly #worker = new WorkerClient<CheckerJobs>('checker-worker');

  constructor(private readonly project: Project) {}

  inspect(file: string, text: string, signal: AbortSignal): Promise<Inspection> {
    return this.#worker.run('inspect', { project: this.project, file, text }, signal);
  }

  async refuseErrors(file: string, text: string): Promise<void> {
    const task = { project: this.project, file, text };
    const problems = await this.#worker.run('problems', task, unstoppable());
    if (problems.some(isError)) throw invalidFile(problems);
  }

  mentions(file: string): Promise<Mentions> {
    return this.#worker.run('mentions', file, unstoppable());
  }

  close(): Promise<void> {
    return this.#worker.close();
  }
}
