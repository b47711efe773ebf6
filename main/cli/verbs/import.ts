import { invoke } from '../../../core/commands/gate.ts';
import { formatProblem, isError } from '../../../core/model/problem.ts';
import { EXIT } from '../exit-codes.ts';
import { inWorkspace, type Invocation } from '../invocation.ts';
import { counted, plain } from '../terminal.ts';

export interface ImportFlags {
  entry?: string;
  images?: string;
  name?: string;
  screen?: [number, number];
  overwrite?: boolean;
}

export async function importFiles(
  invocation: Invocation,
  files: string[],
  flags: ImportFlags,
): Promise<number> {
  const { terminal } = invocation;
  const { bold, yellow } = terminal.colors;
  const result = await inWorkspace(invocation, (call) =>
    invoke('task.import', { files, ...flags }, call),
  );
  const { name, path, entry, nodes, templates, notes, problems } = result;

  for (const { node, field, message } of notes) {
    terminal.say(`${bold(plain(node))}, ${plain(field)}: ${plain(message)}`);
  }
  for (const problem of problems) terminal.say(yellow(plain(formatProblem(problem))));
  terminal.say(
    `Imported ${counted(nodes, 'node')} and ${counted(templates, 'template')} as ${bold(plain(name))}, ` +
      `from '${plain(entry)}', with ${counted(notes.length, 'note')}: ${path}`,
  );
  terminal.result(result);
  return problems.some(isError) ? EXIT.badInput : EXIT.ok;
}
