import { invoke } from '../../../core/commands/gate.ts';
import { formatProblem, isError, type Problem } from '../../../core/model/problem.ts';
import { EXIT } from '../exit-codes.ts';
import { inWorkspace, type Invocation } from '../invocation.ts';
import { counted, plain } from '../terminal.ts';

export async function check(invocation: Invocation, tasks: string[]): Promise<number> {
  const { terminal } = invocation;
  const { red, yellow, dim } = terminal.colors;
  const output = await inWorkspace(invocation, (call) => invoke('task.check', { tasks }, call));

  const describe = (problem: Problem): string =>
    `${(isError(problem) ? red : yellow)(plain(formatProblem(problem)))} ${dim(`[${problem.code}]`)}`;
  for (const problem of output.problems) terminal.say(describe(problem));

  const errors = output.problems.filter(isError).length;
  const warnings = output.problems.length - errors;
  const tally = `${counted(errors, 'error')}, ${counted(warnings, 'warning')}`;
  terminal.say(`Checked ${counted(output.checked.length, 'task')}: ${tally}.`);
  terminal.result(output);
  return errors > 0 ? EXIT.badInput : EXIT.ok;
}
