import { resolve } from 'node:path';
import { PlayproofError } from '../../../core/base/errors.ts';
import { follow } from '../../../core/base/waiting.ts';
import type { Call } from '../../../core/commands/command.ts';
import { invoke } from '../../../core/commands/gate.ts';
import type { InputOf } from '../../../core/commands/table.ts';
import { CAUSE_NAMES, mayBeMended } from '../../../core/model/diagnosis.ts';
import type { RunResult } from '../../../core/model/run-result.ts';
import {
  failingFindings,
  type FailOn,
  secondsTaken,
  toneOf,
  verdictOf,
} from '../../../core/model/verdict.ts';
import { DebugPrompt } from '../debug-prompt.ts';
import { EXIT } from '../exit-codes.ts';
import { invokeOrForward } from '../forward.ts';
import { inWorkspace, type Invocation } from '../invocation.ts';
import { headline } from '../progress-view.ts';
import { counted, plain, type Terminal } from '../terminal.ts';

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
  showSummary(invocation.terminal, result);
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

export function absolutePaths(flags: Omit<RunFlags, 'startAfter'>): {
  export_to?: string;
  junit?: string;
} {
  return {
    export_to: flags.export && resolve(flags.export),
    junit: flags.junit && resolve(flags.junit),
  };
}

export function paramsOf(flags: string[] = []): Record<string, string> {
  return Object.fromEntries(flags.map(splitParam));
}

function splitParam(text: string): [name: string, value: string] {
  const equals = text.indexOf('=');
  if (equals > 0) return [text.slice(0, equals), text.slice(equals + 1)];
  throw new PlayproofError('bad-argument', `--param takes NAME=VALUE, not "${text}".`);
}

function asWord(name: string): string {
  return /^[\p{L}\p{N}_.-]+$/u.test(name) ? name : JSON.stringify(name);
}

function howToResume(node: string): string {
  return `Then run the same command with --start-after ${JSON.stringify(node)}`;
}

export function showSummary(terminal: Terminal, result: RunResult, resume = howToResume): void {
  const { bold, green, yellow, red } = terminal.colors;
  const tone = { good: green, mixed: yellow, bad: red }[toneOf(result)];
  const steps = counted(result.steps.length, 'step');
  terminal.say();
  terminal.say(
    `${bold(tone(verdictOf(result)))}: ${steps} in ${secondsTaken(result).toFixed(1)} s`,
  );

  for (const finding of result.findings) {
    terminal.say(`  ${finding.seq}. ${headline(terminal.colors, finding)}`);
    terminal.say(`     ${plain(finding.message)}`);
    for (const { cause, node } of finding.diagnoses ?? []) {
      terminal.say(`     Cause: ${bold(CAUSE_NAMES[cause][0])} (${plain(node)})`);
    }
  }
  const lastMisses = result.findings.findLast(({ diagnoses }) => diagnoses)?.diagnoses;
  if (result.status === 'failed' && lastMisses?.some(({ cause }) => mayBeMended(cause))) {
    terminal.say(`If the game was meant to change: playproof repair ${plain(asWord(result.task))}`);
  }
  if (result.handoff) {
    const { node, instruction } = result.handoff;
    terminal.say(`  To do: ${plain(instruction)}`);
    terminal.say(`  ${plain(resume(node))}`);
  }
  terminal.say(`Report: ${result.report.report_html_path ?? 'could not be written'}`);
  if (result.report.export_path) terminal.say(`Exported: ${result.report.export_path}`);
}
