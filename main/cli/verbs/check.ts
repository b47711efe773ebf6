import { invoke } from '../../../core/commands/gate.ts';
import { isLint } from '../../../core/model/edit/task-view.ts';
import { formatProblem, isError, type Problem } from '../../../core/model/problem.ts';
import { EXIT } from '../exit-codes.ts';
import { inWorkspace, type Invocation } from '../invocation.ts';
import { counted, plain } from '../terminal.ts';

const REPEATS_SHOWN = 2;

export async function check(invocation: Invocation, tasks: string[]): Promise<number> {
  const { terminal } = invocation;
  const { red, yellow, dim } = terminal.colors;
  const output = await inWorkspace(invocation, (call) => invoke('task.check', { tasks }, call));

  const describe = (problem: Problem): string =>
    `${(isError(problem) ? red : yellow)(plain(formatProblem(problem)))} ${dim(`[${problem.code}]`)}`;
  const { shown, folded } = foldRepeats(output.problems);
  for (const problem of shown) terminal.say(describe(problem));
  for (const [kind, count] of folded)
    terminal.say(dim(plain(`… and ${count} more of ${kind}, which --json lists`)));

  const errors = output.problems.filter(isError).length;
  const warnings = output.problems.length - errors;
  const tally = `${counted(errors, 'error')}, ${counted(warnings, 'warning')}`;
  const checked = [
    ...(output.checked.length > 0 ? [counted(output.checked.length, 'task')] : []),
    ...(output.suites.length > 0 ? [counted(output.suites.length, 'suite')] : []),
  ];
  terminal.say(`Checked ${checked.join(' and ')}: ${tally}.`);
  terminal.result(output);
  return errors > 0 ? EXIT.badInput : EXIT.ok;
}

/** Some advice fits nearly every node, and in full would bury the rest. JSON has it all. */
function foldRepeats(problems: Problem[]): { shown: Problem[]; folded: [string, number][] } {
  const counts = new Map<string, number>();
  const shown = problems.filter((problem) => {
    if (!isLint(problem)) return true;
    counts.set(problem.code, (counts.get(problem.code) ?? 0) + 1);
    return (counts.get(problem.code) ?? 0) <= REPEATS_SHOWN;
  });
  const folded = [...counts].map(([code, count]): [string, number] => [
    code,
    count - REPEATS_SHOWN,
  ]);
  return { shown, folded: folded.filter(([, count]) => count > 0) };
}
