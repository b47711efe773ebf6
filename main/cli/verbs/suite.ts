import { PlayproofError } from '../../../core/base/errors.ts';
import type { Call, Progress } from '../../../core/commands/command.ts';
import { invoke } from '../../../core/commands/gate.ts';
import type { InputOf } from '../../../core/commands/table.ts';
import type { Shard, SuiteResult } from '../../../core/model/suite/suite-result.ts';
import { toneOfSuite } from '../../../core/model/suite/suite-verdict.ts';
import type { FailOn } from '../../../core/model/verdict.ts';
import { EXIT, worstExitCode } from '../exit-codes.ts';
import { invokeOrForward } from '../forward.ts';
import { inWorkspace, type Invocation } from '../invocation.ts';
import { absolutePaths, paramsOf } from '../run-flags.ts';
import { plain } from '../terminal.ts';
import { showPoolEvent, showSuiteSummary } from '../views/suite.ts';
import type { RunFlags } from './run.ts';

export type MergeFlags = Pick<RunFlags, 'junit' | 'failOn'>;

export interface SuiteFlags extends MergeFlags, Pick<RunFlags, 'param' | 'export'> {
  /** Every `--device` that was given. */
  devices?: string[];
  each?: boolean;
  shard?: Shard;
  lab?: string;
  wait?: number;
}

export async function suite(
  invocation: Invocation,
  name: string,
  flags: SuiteFlags,
): Promise<number> {
  const { lab, devices = [] } = flags;
  const { terminal } = invocation;
  const result = await inWorkspace(invocation, (call) => {
    const report = (progress: Progress): void => {
      // Each case has its heading already.
      const isHeading = progress.kind === 'run-event' && progress.event.event === 'run_started';
      if (progress.kind === 'suite-event' && (lab !== undefined || devices.length > 1))
        showPoolEvent(terminal, progress.event);
      else if (!isHeading) call.report(progress);
    };
    if (lab !== undefined) return playInLab(name, lab, flags, { ...call, report });
    const where = devices.length > 1 ? { devices } : { device_id: invocation.flags.device };
    const input = { ...inputOf(name, flags), ...where, each: flags.each };
    return invokeOrForward('suite.run', input, { ...call, report }, () => ({
      ...input,
      ...absolutePaths(flags),
      suite: call.workspace.suites.find(name),
    }));
  });
  showSuiteSummary(terminal, result, flags.failOn);
  terminal.result(result);
  return exitCodeOfSuite(result, flags.failOn);
}

function inputOf(name: string, flags: SuiteFlags): Omit<InputOf<'lab.suite'>, 'lab'> {
  return {
    suite: name,
    shard: flags.shard,
    params: paramsOf(flags.param),
    export_to: flags.export,
    junit: flags.junit,
    fail_on: flags.failOn,
  };
}

function playInLab(name: string, lab: string, flags: SuiteFlags, call: Call): Promise<SuiteResult> {
  if (flags.devices?.length) {
    const message = "A lab's workers choose the phones. Give --device to them, or leave out --lab.";
    throw new PlayproofError('bad-argument', message);
  }
  return invoke('lab.suite', { ...inputOf(name, flags), lab, wait_s: flags.wait }, call);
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
