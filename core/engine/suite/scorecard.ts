import { type Clock, localIsoTime } from '../../base/clock.ts';
import {
  type Attempt,
  type Boot,
  nameOfDevices,
  type Shard,
  type SuiteEvent,
  type SuiteOutcome,
} from '../../model/suite/suite-result.ts';
import { worstStatus } from '../../model/suite/suite-verdict.ts';
import type { Suite } from '../../model/suite/suite.ts';
import { skipped } from './attempt.ts';
import type { Job } from './case-queue.ts';
import type { Decision } from './policy.ts';
import { summarize, toSeconds } from './summarize.ts';

export interface Scoring {
  suite: Suite;
  shard?: Shard;
  clock: Clock;
  emit: (event: SuiteEvent) => void;
  /** Given the results so far before each attempt, so that a kill loses only those under way. */
  keep: (soFar: SuiteOutcome) => Promise<unknown>;
}

export type Ending = Exclude<Decision, 'retry' | 'next'>;

/** What has become of a suite's cases so far, wherever they are played. */
export class Scorecard {
  readonly #jobs: Job[];
  readonly #devices: Set<string>;
  readonly #startedAt: number;
  readonly #startDate: Date;
  readonly #endings: { status: Ending; at: string }[] = [];
  #keeping: Promise<unknown> = Promise.resolve();

  /** @param devices Those that are known before they play. */
  constructor(
    private readonly scoring: Scoring,
    jobs: Job[],
    devices: string[] = [],
  ) {
    this.#jobs = jobs.toSorted((a, b) => a.index - b.index);
    this.#devices = new Set(devices);
    this.#startedAt = scoring.clock.now();
    this.#startDate = scoring.clock.date();
  }

  /** One at a time, or an older state could be written over a newer. */
  keep(): Promise<unknown> {
    this.#keeping = this.#keeping.then(() => this.scoring.keep(this.#outcome('unfinished')));
    return this.#keeping;
  }

  begin(job: Job, device: string, boot: Boot): void {
    const attempt = job.attempts.length + 1;
    this.#devices.add(device);
    this.scoring.emit({ event: 'case_start', ...this.#about(job, device), attempt, boot });
  }

  record(job: Job, made: Attempt, retried: boolean): void {
    const record = { ...made, ...turnOf(job), retried };
    job.attempts.push(record);
    const { device = '', status, duration_s, landed, error, findings_count: findings } = record;
    const ending = { status, duration_s, landed, error, findings, will_retry: retried };
    this.scoring.emit({ event: 'case_end', ...this.#about(job, device), ...ending, record });
  }

  /** Notes a reason why the suite does not simply reach its end. */
  noteEnding(status: Ending, { listed }: Job): void {
    this.#endings.push({ status, at: listed.name });
  }

  async finish(): Promise<SuiteOutcome> {
    await this.#keeping;
    const status = worstStatus(this.#endings.map((ending) => ending.status));
    const at = this.#endings.find((ending) => ending.status === status)?.at;
    const outcome = this.#outcome(status, at);
    this.scoring.emit({ event: 'suite_end', summary: outcome.summary });
    return outcome;
  }

  #about(
    { listed, index }: Job,
    device: string,
  ): { case: string; index: number; total: number; device: string } {
    return { case: listed.name, index, total: this.scoring.suite.cases.length, device };
  }

  #outcome(status: SuiteOutcome['status'], abortedAt: string | null = null): SuiteOutcome {
    const { suite, shard, clock } = this.scoring;
    const cases = this.#jobs.flatMap((job) =>
      job.attempts.length > 0
        ? job.attempts
        : { ...skipped(job.listed.name, job.index), ...turnOf(job) },
    );
    const duration_s = toSeconds(clock.now() - this.#startedAt);
    const summary = summarize(cases, duration_s);
    return {
      ok: summary.cases_passed === summary.cases,
      status,
      suite: suite.name,
      device_id: nameOfDevices([...this.#devices]),
      policy: suite.on_case_failure,
      max_retries: suite.max_retries,
      resume_after: suite.resume_after ?? null,
      started_at: localIsoTime(this.#startDate),
      ended_at: localIsoTime(clock.date()),
      duration_s,
      aborted_at: abortedAt,
      ...(shard && { shard: { ...shard, listed: suite.cases.map(({ name }) => name) } }),
      cases,
      summary,
    };
  }
}

function turnOf({ onlyOn }: Job): Pick<Attempt, 'only_on'> {
  return onlyOn === undefined ? {} : { only_on: onlyOn };
}
