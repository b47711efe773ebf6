import { type Clock, localIsoTime } from '../../base/clock.ts';
import {
  type Attempt,
  nameOfDevices,
  type SuiteEvent,
  type SuiteOutcome,
} from '../../model/suite/suite-result.ts';
import { worstStatus } from '../../model/suite/suite-verdict.ts';
import type { Case, Suite } from '../../model/suite/suite.ts';
import { type CasePlayer, makeAttempt, skipped } from './attempt.ts';
import { CaseQueue, type Job } from './case-queue.ts';
import { planJobs, type Spread } from './plan.ts';
import { bootOf, decide, type Decision } from './policy.ts';
import { summarize, toSeconds } from './summarize.ts';

export interface SuiteOptions extends Spread {
  suite: Suite;
  players: CasePlayer[];
  clock: Clock;
  signal: AbortSignal;
  emit: (event: SuiteEvent) => void;
  /** Given the results so far before each attempt, so that a kill loses only those under way. */
  keep: (soFar: SuiteOutcome) => Promise<unknown>;
}

/** A case that takes phones down with it must not go on to take them all. */
const MOST_DEVICES_A_CASE = 2;

/** One device, and what it last played, which decides whether the next case can start warm. */
interface Lane {
  player: CasePlayer;
  previous?: Attempt;
  /** The case whose start-up was played last. */
  booted?: Case;
}

type Ending = Exclude<Decision, 'retry' | 'next'>;

/** Plays a suite's cases on devices that the caller holds. One device plays them in order. */
export function runSuite(options: SuiteOptions): Promise<SuiteOutcome> {
  return new SuiteRun(options).play();
}

class SuiteRun {
  readonly #jobs: Job[];
  readonly #queue: CaseQueue;
  readonly #lanes: Set<Lane>;
  readonly #startedAt: number;
  readonly #startDate: Date;
  readonly #endings: { status: Ending; at: string }[] = [];
  #isClosed = false;
  #keeping: Promise<unknown> = Promise.resolve();

  constructor(private readonly options: SuiteOptions) {
    const { suite, players, clock } = options;
    const jobs = planJobs(
      suite,
      players.map(({ serial }) => serial),
      options,
    );
    this.#queue = new CaseQueue(jobs, clock);
    this.#jobs = jobs.toSorted((a, b) => a.index - b.index);
    this.#lanes = new Set(players.map((player) => ({ player })));
    this.#startedAt = clock.now();
    this.#startDate = clock.date();
  }

  async play(): Promise<SuiteOutcome> {
    await Promise.all([...this.#lanes].map((lane) => this.#work(lane)));
    const status = worstStatus(this.#endings.map((ending) => ending.status));
    const outcome = this.#outcome(
      status,
      this.#endings.find((ending) => ending.status === status)?.at,
    );
    this.options.emit({ event: 'suite_end', summary: outcome.summary });
    return outcome;
  }

  async #work(lane: Lane): Promise<void> {
    const queue = this.#queue;
    while (this.#lanes.has(lane)) {
      const job = await queue.take(lane.player.serial);
      if (!job) return;
      const decision = this.options.signal.aborted ? 'stopped' : await this.#playCase(job, lane);
      if (decision === 'hand_over' || decision === 'device_problem') this.#lanes.delete(lane);
      if (decision === 'stopped' || decision === 'aborted') {
        this.#isClosed = true;
        queue.close();
      }
      if (decision === 'hand_over') queue.giveBack(job);
      else queue.finish(job);
      if (decision !== 'next' && decision !== 'hand_over')
        this.#endings.push({ status: decision, at: job.listed.name });
    }
  }

  async #playCase(job: Job, lane: Lane): Promise<'next' | 'hand_over' | Ending> {
    const { suite, clock, signal, emit } = this.options;
    const { listed, index, onlyOn, attempts } = job;
    const { player } = lane;
    const device = player.serial;
    const about = { case: listed.name, index, total: suite.cases.length, device };
    const attempt = attempts.length + 1;
    const boot = bootOf(suite, listed, lane.previous, lane.booted);
    if (boot === 'full') lane.booted = listed;
    await this.#keep();
    emit({ event: 'case_start', ...about, attempt, boot });

    const turn = { ...listed, index, attempt, boot };
    const made = await makeAttempt({ suite, player, clock, signal }, turn, (node) => {
      // A warm case can recover by starting the app again.
      if (node === listed.task.entry) lane.booted = listed;
      emit({ event: 'node', case: listed.name, node });
    });
    const own = { ...made, device, ...(onlyOn !== undefined && { only_on: onlyOn }) };
    const decided = decide(suite, attempts, own, {
      isStopped: signal.aborted,
      isConnected: player.isConnected(),
    });
    const decision =
      decided === 'device_problem' && this.#canHandOver(job, own) ? 'hand_over' : decided;
    const record = { ...own, retried: decision === 'retry' || decision === 'hand_over' };
    attempts.push(record);
    lane.previous = record;

    const { status, duration_s, landed, error, findings_count, retried } = record;
    const ending = { status, duration_s, landed, error, findings: findings_count };
    emit({ event: 'case_end', ...about, ...ending, will_retry: retried, record });
    return decision === 'retry' ? this.#playCase(job, lane) : decision;
  }

  #canHandOver({ onlyOn, attempts }: Job, last: Attempt): boolean {
    const tried = new Set([...attempts, last].map(({ device }) => device));
    return (
      onlyOn === undefined &&
      !this.#isClosed &&
      this.#lanes.size > 1 &&
      tried.size < MOST_DEVICES_A_CASE
    );
  }

  /** One at a time, or an older state could be written over a newer. */
  #keep(): Promise<unknown> {
    this.#keeping = this.#keeping.then(() => this.options.keep(this.#outcome('unfinished')));
    return this.#keeping;
  }

  #outcome(status: SuiteOutcome['status'], abortedAt: string | null = null): SuiteOutcome {
    const { suite, players, shard, clock } = this.options;
    const cases = this.#jobs.flatMap(({ listed, index, onlyOn, attempts }) =>
      attempts.length > 0
        ? attempts
        : { ...skipped(listed.name, index), ...(onlyOn !== undefined && { only_on: onlyOn }) },
    );
    const duration_s = toSeconds(clock.now() - this.#startedAt);
    const summary = summarize(cases, duration_s);
    return {
      ok: summary.cases_passed === summary.cases,
      status,
      suite: suite.name,
      device_id: nameOfDevices(players.map(({ serial }) => serial)),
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
