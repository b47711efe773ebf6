import { messageOf } from '../base/errors.ts';
import { sleepUntil } from '../base/waiting.ts';
import type { Ending } from '../model/run-result.ts';
import { BudgetKeeper } from './budgets.ts';
import type { Crew } from './crew.ts';

const SAMPLE_EVERY_MS = 1000;
/** A phone that answers slowly still gets a rest. */
const LEAST_REST_MS = 250;

/** Samples vitals beside the run until its signal aborts, and keeps the task's budgets. */
export class VitalsWatch {
  readonly #budgets: BudgetKeeper;

  constructor(private readonly context: Crew) {
    this.#budgets = new BudgetKeeper(context.task.budgets ?? {}, context.journal);
  }

  start(): void {
    const { config, journal, signal } = this.context;
    const isWanted = config.findings.enabled && config.findings.vitals;
    if (!isWanted && !this.#budgets.hasBudgets) return;
    this.#keepSampling().catch((error: unknown) => {
      if (signal.aborted) return;
      journal.notice('vitals-stopped', `Vitals are no longer sampled: ${messageOf(error)}`);
    });
  }

  /** A run that was stopped or lost its device has already said why it checked nothing. */
  finish({ status, cause }: Ending): void {
    if (status !== 'stopped' && !cause) this.#budgets.reportUnchecked();
  }

  async #keepSampling(): Promise<void> {
    const { phone, journal, clock, debug, signal } = this.context;
    for (;;) {
      const due = clock.now() + SAMPLE_EVERY_MS;
      const reading = await phone.vitals.read(this.context.app.current, signal);
      signal.throwIfAborted();
      journal.emit({ event: 'vitals', sample: reading.sample });
      // During a pause the phone is the user's.
      if (!debug.pause) this.#budgets.check(reading);
      await sleepUntil(clock, Math.max(due, clock.now() + LEAST_REST_MS), signal);
    }
  }
}
