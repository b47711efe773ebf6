import { DAY_MS } from '../../base/clock.ts';
import { messageOf } from '../../base/errors.ts';
import { abortable } from '../../base/waiting.ts';
import { deleteOldImages } from '../../evidence/agent-images.ts';
import { deliverLate } from '../../evidence/delivery/deliver-late.ts';
import { applyRetention } from '../../evidence/history/retention.ts';
import { recoverRuns } from '../../evidence/unfinished-runs.ts';
import { isError } from '../../model/problem.ts';
import type { Notice } from '../../model/run-event.ts';
import { type Call, noticesTo } from '../command.ts';
import type { Workspace } from '../workspace.ts';

/** Tidies up after past runs while `work` goes on, and then waits for that too. */
export async function whileTidying<Result>(
  call: Call,
  work: () => Promise<Result>,
): Promise<Result> {
  const tidied = call.workspace.service(Housekeeping).begin(noticesTo(call));
  const result = await work();
  await abortable(tidied, call.signal).catch(() => {});
  return result;
}

/** What a start does for past runs: reports those that were killed, and deletes the old. */
export class Housekeeping {
  readonly #closing = new AbortController();
  #done: Promise<void> = Promise.resolve();
  #lastBegun = -Infinity;

  constructor(private readonly workspace: Workspace) {}

  /** In the background, and at most once a day for a workbench that stays open. */
  begin(tell: (notice: Notice) => void = () => {}): Promise<void> {
    if (this.workspace.isDryRun || Date.now() - this.#lastBegun < DAY_MS) return this.#done;
    this.#lastBegun = Date.now();
    this.#done = this.#tidy(tell).catch((error: unknown) => {
      if (!this.#closing.signal.aborted) tell({ code: 'upkeep-failed', message: messageOf(error) });
    });
    return this.#done;
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#done;
  }

  async #tidy(tell: (notice: Notice) => void): Promise<void> {
    const { findingsFolder, exportFolder, outFolder, project } = this.workspace;
    const { findings, locale } = project.config;
    // A config that cannot be read may be the very one that says to keep everything.
    if (!project.configProblems.some(isError)) {
      const days = findings.retention_days;
      await applyRetention(findingsFolder, days, new Date(), this.#closing.signal);
      await deleteOldImages(outFolder, days, new Date());
    }
    for (const run of await recoverRuns(this.workspace, locale)) {
      const { report, report_html_path } = run;
      const message = `An earlier run of "${report.task}" had no report. It has one now: ${report_html_path}`;
      tell({ code: 'run-recovered', message });
      for (const notice of await deliverLate(run, project.config, exportFolder)) tell(notice);
    }
  }
}
