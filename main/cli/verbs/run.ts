import { follow } from '../../../core/base/waiting.ts';
import type { Call } from '../../../core/commands/command.ts';
import { invoke } from '../../../core/commands/gate.ts';
import type { InputOf } from '../../../core/commands/table.ts';
import type { RunResult } from '../../../core/model/run-result.ts';
import { failingFindings, type FailOn } from '../../../core/model/verdict.ts';
import { DebugPrompt } from '../debug-prompt.ts';
import { EXIT } from '../exit-codes.ts';
import { invokeOrForward } from '../forward.ts';
import { inWorkspace, type Invocation } from '../invocation.ts';
import { absolutePaths, paramsOf } from '../run-flags.ts';
import type { Terminal } from '../terminal.ts';
import { showSummary } from '../views/run-summary.ts';

export interface RunFlags {
  param?: string[];
  startAfter?: string;
  startAt?: string;
  only?: string;
  break?: string[];
  export?: string;
  junit?: string;
  failOn: FailOn;
}

export async function run(invocation: Invocation, task: string, flags: RunFlags): Promise<number> {
  const input = {
    task,
    device_id: invocation.flags.device,
    params: paramsOf(flags.param),
    start_after: flags.startAfter,
    start_at: flags.startAt,
    only: flags.only,
    export_to: flags.export,
    junit: flags.junit,
    fail_on: flags.failOn,
  };
  const result = await inWorkspace(invocation, (call) =>
    flags.break
      ? debug({ ...input, breakpoints: flags.break }, call, invocation.terminal)
      : invokeOrForward('task.run', input, call, () => ({
          ...input,
          ...absolutePaths(flags),
          task: call.workspace.tasks.find(task),
        })),
  );
  showSummary(invocation.terminal, result, { flags: invocation.flags });
  invocation.terminal.result(result);
  return exitCodeOfRun(result, flags.failOn);
}

/** It stays in this process, where the prompt is. */
async function debug(
  input: InputOf<'task.run'>,
  call: Call,
  terminal: Terminal,
): Promise<RunResult> {
  const { task, params, device_id } = input;
  const stopper = new AbortController();
  const unfollow = follow(stopper, call.signal);
  const prompt = new DebugPrompt(terminal, { task, params, device_id }, () => stopper.abort());
  try {
    return await invoke('task.run', input, prompt.attach({ ...call, signal: stopper.signal }));
  } finally {
    prompt.close();
    unfollow();
  }
}

export function exitCodeOfRun({ status, cause, findings }: RunResult, failOn: FailOn): number {
  switch (status) {
    case 'completed':
      return failingFindings(findings, failOn).length > 0 ? EXIT.failed : EXIT.ok;
    case 'failed':
      return cause === 'device' ? EXIT.noDevice : EXIT.failed;
    case 'agent_required':
      return EXIT.agentRequired;
    case 'stopped':
      return EXIT.stopped;
  }
}
