import { relative, sep } from 'node:path';
import { messageOf, PlayproofError } from '../../base/errors.ts';
import { Listeners } from '../../base/listeners.ts';
import { runFileUrl } from '../../evidence/run-folder.ts';
import type { RunEvent } from '../../model/run-event.ts';
import type { Call, Caller, Progress } from '../command.ts';
import type { Workspace } from '../workspace.ts';

export interface RunStatus {
  /** Counts up with each run that this workspace starts. */
  number: number;
  /** In a suite, the case that was begun last. */
  task: string;
  suite: string | null;
  /** Who started it, and on which device, as they named it. */
  by: Caller['via'];
  device: string | undefined;
  running: boolean;
  /** Why the run could not begin. A run that began tells its ending in its events. */
  refusal: string | null;
  /** The path at which the host serves its report. */
  report_url: string | null;
}

export interface RunUpdate {
  /** Null before any run. */
  run: RunStatus | null;
  /** The position of the first of `events` in the run. At 0 a viewer starts afresh. */
  from: number;
  events: RunEvent[];
}

/** Plays one run, or several in turn, and gives the path of the page that reports on it. */
type Work = (call: Call) => Promise<string | null>;

interface BackgroundRun {
  status: RunStatus;
  events: RunEvent[];
  stop: AbortController;
  ended: Promise<void>;
}

/** The run that a workbench shows. It belongs to no connection, so it outlives a reloaded page. */
export class BackgroundRuns {
  readonly updates = new Listeners<RunUpdate>();
  #latest: BackgroundRun | undefined;

  constructor(private readonly workspace: Workspace) {}

  get isBusy(): boolean {
    return this.#latest?.status.running ?? false;
  }

  /** All of the latest run so far. */
  snapshot(): RunUpdate {
    const run = this.#latest;
    return { run: run?.status ?? null, from: 0, events: [...(run?.events ?? [])] };
  }

  launch(subject: Pick<RunStatus, 'task' | 'suite' | 'by' | 'device'>, work: Work): RunStatus {
    const previous = this.#latest?.status;
    if (previous?.running) {
      throw new PlayproofError(
        'device-busy',
        `"${previous.suite ?? previous.task}" is still running. Stop it first.`,
      );
    }
    const number = (previous?.number ?? 0) + 1;
    const run: BackgroundRun = {
      status: { number, ...subject, running: true, refusal: null, report_url: null },
      events: [],
      stop: new AbortController(),
      ended: Promise.resolve(),
    };
    this.#latest = run;
    this.#publish(run, []);
    run.ended = this.#play(run, work);
    return run.status;
  }

  /** Resolves once the run has written its report. */
  async stop(): Promise<void> {
    this.#latest?.stop.abort();
    await this.#latest?.ended;
  }

  close(): Promise<void> {
    return this.stop();
  }

  async #play(run: BackgroundRun, work: Work): Promise<void> {
    const { workspace } = this;
    const { signal } = run.stop;
    const caller = { via: run.status.by, isUser: true };
    const report = (progress: Progress): void => {
      if (progress.kind !== 'run-event') return;
      const { event } = progress;
      if (event.event === 'run_started' && run.events.length > 0) {
        run.events = [];
        run.status = { ...run.status, number: run.status.number + 1, task: event.task };
      }
      this.#publish(run, [event]);
    };
    try {
      const report_url = reportUrl(workspace, await work({ workspace, signal, report, caller }));
      run.status = { ...run.status, running: false, report_url };
    } catch (error) {
      run.status = {
        ...run.status,
        running: false,
        refusal: signal.aborted ? null : messageOf(error),
      };
    }
    this.#publish(run, []);
  }

  #publish(run: BackgroundRun, events: RunEvent[]): void {
    const from = run.events.length;
    run.events.push(...events);
    this.updates.emit({ run: run.status, from, events });
  }
}

export function reportUrl({ findingsFolder }: Workspace, page: string | null): string | null {
  return page === null ? null : runFileUrl(relative(findingsFolder, page).split(sep));
}
