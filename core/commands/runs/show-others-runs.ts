import { PlayproofError } from '../../base/errors.ts';
import { follow } from '../../base/waiting.ts';
import type { RunResult } from '../../model/run-result.ts';
import type { SuiteResult } from '../../model/suite/suite-result.ts';
import type { Call } from '../command.ts';
import { BackgroundSuite } from '../suites/background-suite.ts';
import type { Workspace } from '../workspace.ts';
import { BackgroundRuns } from './background-runs.ts';
import { Runs } from './runs.ts';
import type { Result, TrackedRun } from './tracked-run.ts';

/** Makes an agent's or a terminal's run the one on show, unless another is still running there. */
export function showOthersRuns(workspace: Workspace): void {
  const shown = workspace.service(BackgroundRuns);
  workspace.service(Runs).begun.add((run) => {
    if (shown.isBusy) return;
    const { name, cases, pool, device, by } = run.subject;
    if (cases) {
      const play = (call: Call): Promise<SuiteResult> => attend(run, call);
      workspace.service(BackgroundSuite).start({ name, cases, pool, device, by }, play);
    } else {
      shown.launch(
        { task: name, suite: null, device, by },
        async (call) => (await attend<RunResult>(run, call)).report.report_html_path,
      );
    }
  });
}

/** Passes the run's events to `call`, which can also stop it. */
async function attend<Outcome extends Result>(run: TrackedRun, call: Call): Promise<Outcome> {
  run.progress.add(call.report);
  await run.ended.finally(follow(run.stopper, call.signal));
  if (run.result) return run.result as Outcome;
  throw new PlayproofError('action-failed', run.error ?? 'The run ended without a result.');
}
