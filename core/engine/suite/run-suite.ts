import { localIsoTime } from '../../base/clock.ts';
import type { Attempt, SuiteEvent, SuiteOutcome } from '../../model/suite/suite-result.ts';
import type { Case } from '../../model/suite/suite.ts';
import { makeAttempt, skipped, type SuiteContext } from './attempt.ts';
import { bootOf, decide, type Decision } from './policy.ts';
import { summarize, toSeconds } from './summarize.ts';

export interface SuiteOptions extends SuiteContext {
  emit: (event: SuiteEvent) => void;
  /** Given the results so far before each attempt, so that a kill loses only that one. */
  keep: (soFar: SuiteOutcome) => Promise<unknown>;
}

/** Plays a suite's cases in order, on a device that the caller holds. */
export function runSuite(options: SuiteOptions): Promise<SuiteOutcome> {
  return new SuiteRun(options).play();
}

class SuiteRun {
  readonly #attempts: Attempt[] = [];
  readonly #startedAt: number;
  readonly #startDate: Date;
  #booted: Case | undefined;

  constructor(private readonly options: SuiteOptions) {
    this.#startedAt = options.clock.now();
    this.#startDate = options.clock.date();
  }

  async play(): Promise<SuiteOutcome> {
    const outcome = await this.#playCases();
    this.options.emit({ event: 'suite_end', summary: outcome.summary });
    return outcome;
  }

  async #playCases(): Promise<SuiteOutcome> {
    const { suite, signal } = this.options;
    for (const [position, listed] of suite.cases.entries()) {
      const decision = signal.aborted ? 'stopped' : await this.#playCase(listed, position + 1, []);
      if (decision !== 'next') return this.#outcome(decision, listed.name);
    }
    return this.#outcome('done');
  }

  async #playCase(
    listed: Case,
    index: number,
    earlier: Attempt[],
  ): Promise<Exclude<Decision, 'retry'>> {
    const { suite, player, signal, emit, keep } = this.options;
    const about = { case: listed.name, index, total: suite.cases.length };
    const attempt = earlier.length + 1;
    const boot = bootOf(suite, listed, this.#attempts.at(-1), this.#booted);
    if (boot === 'full') this.#booted = listed;
    await keep(this.#outcome('unfinished'));
    emit({ event: 'case_start', ...about, attempt, boot });

    const made = await makeAttempt(this.options, { ...listed, index, attempt, boot }, (node) => {
      // A warm case can recover by starting the app again.
      if (node === listed.task.entry) this.#booted = listed;
      emit({ event: 'node', case: listed.name, node });
    });
    const decision = decide(suite, earlier, made, {
      isStopped: signal.aborted,
      isConnected: player.isConnected(),
    });
    const record = { ...made, retried: decision === 'retry' };
    this.#attempts.push(record);

    const { status, duration_s, landed, error, findings_count, retried } = record;
    const ending = { status, duration_s, landed, error, findings: findings_count };
    emit({ event: 'case_end', ...about, ...ending, will_retry: retried, record });
    return decision === 'retry' ? this.#playCase(listed, index, [...earlier, record]) : decision;
  }

  #outcome(status: SuiteOutcome['status'], abortedAt: string | null = null): SuiteOutcome {
    const { suite, player, clock } = this.options;
    const reached = this.#attempts.at(-1)?.index ?? 0;
    const rest = suite.cases
      .map(({ name }, position) => skipped(name, position + 1))
      .slice(reached);
    const cases = [...this.#attempts, ...rest];
    const duration_s = toSeconds(clock.now() - this.#startedAt);
    const summary = summarize(cases, duration_s);
    return {
      ok: summary.cases_passed === summary.cases,
      status,
      suite: suite.name,
      device_id: player.serial,
      policy: suite.on_case_failure,
      max_retries: suite.max_retries,
      resume_after: suite.resume_after ?? null,
      started_at: localIsoTime(this.#startDate),
      ended_at: localIsoTime(clock.date()),
      duration_s,
      aborted_at: abortedAt,
      cases,
      summary,
    };
  }
}
