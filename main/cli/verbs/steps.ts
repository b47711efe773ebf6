import { PlayproofError } from '../../../core/base/errors.ts';
import { invoke } from '../../../core/commands/gate.ts';
import { quoted } from '../../../core/model/recipe/tokens.ts';
import { inWorkspace, type Invocation } from '../invocation.ts';
import { plain } from '../terminal.ts';
import { showSummary } from '../views/run-summary.ts';
import { exitCodeOfRun } from './run.ts';

export interface StepFlags {
  expectChange?: string;
  retry?: string;
}

export async function doSteps(invocation: Invocation, steps: string[]): Promise<number> {
  const { terminal, flags } = invocation;
  const result = await inWorkspace(invocation, (call) =>
    invoke('recipe.do', { device_id: flags.device, steps }, call),
  );
  const said = result.steps.at(-1)?.results.at(-1)?.stdout;
  if (said) terminal.say(plain(said));
  showSummary(terminal, result);
  terminal.result(result);
  return exitCodeOfRun(result, 'error');
}

export async function doStep(
  invocation: Invocation,
  verb: string,
  words: string[],
  { expectChange, retry }: StepFlags,
): Promise<number> {
  if (retry !== undefined && expectChange === undefined) {
    throw new PlayproofError(
      'bad-argument',
      '--retry needs --expect-change, such as --expect-change 3s.',
    );
  }
  const steps = [lineOf(verb, words)];
  if (expectChange !== undefined)
    steps.push(lineOf('expect_change', [expectChange, 'retry', retry ?? '0']));
  return doSteps(invocation, steps);
}

/** The shell has taken the quotes off, and each argument must stay one word, with no parameter in it. */
function lineOf(verb: string, words: string[]): string {
  const written = words.map((word) =>
    /^[\w.]+$/.test(word) ? word : quoted(word.replace(/\$\{[^{}]+\}/g, '$$$&')),
  );
  return [verb, ...written].join(' ');
}
