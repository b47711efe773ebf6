import { PlayproofError } from '../../base/errors.ts';
import { Listeners } from '../../base/listeners.ts';
import { follow } from '../../base/waiting.ts';
import type { Call, Progress } from '../command.ts';
import type { Service } from '../workspace.ts';
import { type Result, type Subject, TrackedRun } from './tracked-run.ts';

const MOST_KEPT = 50;

/** Every run of this workspace, whoever started it, and the last that have ended. */
export class Runs implements Service {
  /** Fires once a run has its device, just before its first event is passed on. */
  readonly begun = new Listeners<TrackedRun>();
  readonly #unended = new Set<TrackedRun>();
  #ended: TrackedRun[] = [];

  get isBusy(): boolean {
    return this.#unended.size > 0;
  }

  get unended(): TrackedRun[] {
    return [...this.#unended];
  }

  track<Outcome extends Result>(
    subject: Omit<Subject, 'by'>,
    call: Call,
    play: (call: Call) => Promise<Outcome>,
  ): Promise<Outcome> {
    const run = new TrackedRun({ ...subject, by: call.caller?.via ?? 'cli' });
    const unfollow = follow(run.stopper, call.signal);
    let hasBegun = false;
    const report = (progress: Progress): void => {
      run.note(progress);
      if (!hasBegun && ['run-event', 'suite-event'].includes(progress.kind)) {
        hasBegun = true;
        this.begun.emit(run);
        call.onRun?.(run);
      }
      run.progress.emit(progress);
      call.report(progress);
    };

    this.#unended.add(run);
    const outcome = play({ ...call, signal: run.stopper.signal, report });
    run.endWith(outcome);
    void run.ended.then(() => {
      unfollow();
      this.#unended.delete(run);
      if (hasBegun) this.#ended = [...this.#ended.slice(1 - MOST_KEPT), run];
    });
    return outcome;
  }

  find(id: string): TrackedRun | undefined {
    return [...this.#unended, ...this.#ended].find((run) => run.id === id);
  }

  get(id: string): TrackedRun {
    const run = this.find(id);
    if (run) return run;
    const message = `There is no run "${id}". Only the last ${MOST_KEPT} since the server started are known.`;
    throw new PlayproofError('bad-argument', message);
  }

  activeOn(serial: unknown): TrackedRun | undefined {
    return [...this.#unended].find((run) => run.serial !== undefined && run.serial === serial);
  }

  /** Each still writes its report. */
  async close(): Promise<void> {
    const runs = [...this.#unended];
    for (const run of runs) run.stopper.abort();
    await Promise.all(runs.map((run) => run.ended));
  }
}
