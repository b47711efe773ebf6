import type { Progress } from '../../../core/commands/command.ts';
import { invoke } from '../../../core/commands/gate.ts';
import type { Shard, SuiteResult } from '../../../core/model/suite/suite-result.ts';
import { toneOfSuite } from '../../../core/model/suite/suite-verdict.ts';
import type { FailOn } from '../../../core/model/verdict.ts';
import { EXIT, worstExitCode } from '../exit-codes.ts';
import { invokeOrForward } from '../forward.ts';
import { inWorkspace, type Invocation } from '../invocation.ts';
import { showPoolEvent, showSuiteSummary } from '../suite-view.ts';
import { plain } from '../terminal.ts';
import { absolutePaths, paramsOf, type RunFlags } from './run.ts';

export type MergeFlags = Pick<RunFlags, 'junit' | 'failOn'>;

export interface SuiteFlags extends MergeFlags, Pick<RunFlags, 'param' | 'export'> {
  /** Every `--device` that was given. */
  devices?: string[];
  each?: boolean;
  shard?: Shard;
}

export async function suite(
  invocation: Invocation,
  name: string,
  flags: SuiteFlags,
): Promise<number> {
  const { devices = [], each, shard } = flags;
  const isPool = devices.length > 1;
  const input = {
    suite: name,
    ...(isPool ? { devices } : { device_id: invocation.flags.device }),
    each,
    shard,
    params: paramsOf(flags.param),
    export_to: flags.export,
    junit: flags.junit,
    fail_on: flags.failOn,
  };
  const result = await inWorkspace(invocation, (call) => {
    const report = (progress: Progress): void => {
      // Each case has its heading already.
      const isHeading = progress.kind === 'run-event' && progress.event.event === 'run_started';
      if (isPool && progress.kind === 'suite-event')
        showPoolEvent(invocation.terminal, progress.event);
      else if (!isHeading) call.report(progress);
    };
    return invokeOrForward('suite.run', input, { ...call, report }, () => ({
      ...input,
      ...absolutePaths(flags),
      suite: call.workspace.suites.find(name),
    }));
  });
  showSuiteSummary(invocation.terminal, result, flags.failOn);
  invocation.terminal.result(result);
  return exitCodeOfSuite(result, flags.failOn);
}

export async function merge(
  invocation: Invocation,
  folders: string[],
  { junit, failOn }: MergeFlags,
): Promise<number> {
  const { terminal } = invocation;
  const result = await inWorkspace(invocation, (call) =>
    invoke('suite.merge', { folders, junit, fail_on: failOn }, call),
  );
  showSuiteSummary(terminal, result, failOn);
  const missing = result.missing_shards.join(', ');
  if (missing)
    terminal.warn(terminal.colors.red(`No result was found of these shards: ${missing}.`));
  terminal.result(result);
  return exitCodeOfSuite(result, failOn);
}

export function exitCodeOfSuite({ status, cases, summary }: SuiteResult, failOn: FailOn): number {
  return worstExitCode([
    status === 'stopped' ? EXIT.stopped : EXIT.ok,
    status === 'device_problem' ? EXIT.noDevice : EXIT.ok,
    status === 'unfinished' || toneOfSuite(cases, failOn) === 'bad' ? EXIT.failed : EXIT.ok,
    summary.agent_required > 0 ? EXIT.agentRequired : EXIT.ok,
  ]);
}

export async function suites(invocation: Invocation): Promise<number> {
  const { terminal } = invocation;
  const output = await inWorkspace(invocation, (call) => invoke('suite.list', {}, call));
  terminal.say(plain(output.suites.join('\n')) || 'The project has no suites.');
  terminal.result(output);
  return EXIT.ok;
}
