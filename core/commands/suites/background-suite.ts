import { Listeners } from '../../base/listeners.ts';
import type { Attempt, SuiteEvent, SuiteResult } from '../../model/suite/suite-result.ts';
import type { Call, Progress } from '../command.ts';
import { BackgroundRuns, reportUrl, type RunStatus } from '../runs/background-runs.ts';
import type { DevicePool, Subject } from '../runs/tracked-run.ts';
import type { Workspace } from '../workspace.ts';

/** With the path at which the host serves its report. */
export type ServedAttempt = Attempt & { report_url: string | null };

export type ActiveAttempt = Pick<Attempt, 'index' | 'attempt' | 'boot'> & { device: string };

export interface SuiteStatus {
  /** As it was named to start it. */
  name: string;
  cases: string[];
  running: boolean;
  /** Null on one device. */
  pool: DevicePool | null;
  /** The attempts under way, and the newest of them. */
  active: ActiveAttempt[];
  current: ActiveAttempt | null;
  attempts: ServedAttempt[];
  /** Null while it runs, and where it could not begin. */
  ending: SuiteResult['status'] | null;
  index_url: string | null;
}

/** The suite that a workbench shows. On one device, each of its cases is in turn the background run. */
export class BackgroundSuite {
  readonly updates = new Listeners<SuiteStatus>();
  /** Null before any suite. */
  status: SuiteStatus | null = null;

  constructor(private readonly workspace: Workspace) {}

  start(
    { name, cases, pool, ...origin }: Subject & { cases: string[] },
    play: (call: Call) => Promise<SuiteResult>,
  ): RunStatus {
    const subject = { task: cases[0] ?? name, suite: name, ...origin };
    return this.workspace.service(BackgroundRuns).launch(subject, async (call) => {
      const blank = { ...underWay([]), attempts: [], ending: null, index_url: null };
      this.#publish({ name, cases, pool: pool ?? null, running: true, ...blank });
      const report = (progress: Progress): void => {
        if (progress.kind === 'suite-event') this.#follow(progress.event);
        call.report(progress);
      };
      try {
        const result = await play({ ...call, report });
        this.#change({
          attempts: result.cases.map((attempt) => this.#served(attempt)),
          ending: result.status,
          index_url: reportUrl(this.workspace, result.report_html_path),
        });
        return result.report_html_path;
      } finally {
        this.#change({ running: false, ...underWay([]) });
      }
    });
  }

  close(): Promise<void> {
    return this.workspace.service(BackgroundRuns).stop();
  }

  #follow(event: SuiteEvent): void {
    const active = this.status?.active ?? [];
    if (event.event === 'case_start') {
      const { index, attempt, boot, device } = event;
      this.#change(underWay([...active, { index, attempt, boot, device }]));
    } else if (event.event === 'case_end') {
      const attempts = [...(this.status?.attempts ?? []), this.#served(event.record)];
      const others = active.filter(({ device }) => device !== event.device);
      this.#change({ attempts, ...underWay(others) });
    }
  }

  #served(attempt: Attempt): ServedAttempt {
    return { ...attempt, report_url: reportUrl(this.workspace, attempt.report_html_path) };
  }

  #change(fields: Partial<SuiteStatus>): void {
    if (this.status) this.#publish({ ...this.status, ...fields });
  }

  #publish(status: SuiteStatus): void {
    this.status = status;
    this.updates.emit(status);
  }
}

function underWay(active: ActiveAttempt[]): Pick<SuiteStatus, 'active' | 'current'> {
  return { active, current: active.at(-1) ?? null };
}
