import { hasCode } from '../../../core/base/errors.ts';
import { invoke } from '../../../core/commands/gate.ts';
import { isFlagged, type NodeRetest, type TaskRetest } from '../../../core/model/repair.ts';
import { EXIT, worstExitCode } from '../exit-codes.ts';
import { inWorkspace, type Invocation } from '../invocation.ts';
import { counted, plain, type Terminal } from '../terminal.ts';
import { type Column, layOut, oneLine } from '../views/columns.ts';

export function retest(invocation: Invocation, name: string | undefined): Promise<number> {
  const { terminal } = invocation;
  return inWorkspace(invocation, async (call) => {
    const tasks: TaskRetest[] = [];
    const invalid: { task: string; error: string }[] = [];
    for (const task of name === undefined ? call.workspace.tasks.names() : [name]) {
      terminal.status(`Trying ${task}…`);
      try {
        const result = await invoke('task.retest', { task }, call);
        tasks.push(result);
        if (result.runs > 0) showTask(terminal, result);
      } catch (error) {
        // One broken task must not hide how the others fare.
        if (name !== undefined || !hasCode(error, 'invalid-file')) throw error;
        invalid.push({ task, error: error.message });
        terminal.warn(terminal.colors.red(plain(error.message)));
      }
    }

    const nodes = tasks.flatMap((task) => task.nodes);
    const flagged = nodes.filter(isFlagged).length;
    const tried = nodes.filter(({ status }) => status !== 'untried').length;
    const unrun = tasks.filter(({ runs }) => runs === 0).map(({ task }) => oneLine(task));
    if (unrun.length > 0)
      terminal.say(`Not tried, as no past run has frames: ${unrun.join(', ')}.`);
    terminal.say(
      tried > 0
        ? `${counted(tried, 'node')} tried, ${flagged} flagged.`
        : 'Nothing was tried. Run a task first.',
    );
    terminal.result({ tasks, invalid, tried, flagged });
    return worstExitCode([
      flagged > 0 ? EXIT.failed : EXIT.ok,
      invalid.length > 0 ? EXIT.badInput : EXIT.ok,
    ]);
  });
}

function showTask(terminal: Terminal, { task, runs, nodes, notes }: TaskRetest): void {
  const { bold, dim, green, yellow, red } = terminal.colors;
  const paints = { misses: red, twice: yellow, thin: yellow, ok: green, untried: dim };
  const columns: Column<NodeRetest>[] = [
    { title: 'Step', text: ({ label }) => label },
    { title: 'Node', text: ({ node }) => node },
    {
      title: 'Result',
      text: ({ status }) => status,
      paint: (text, { status }) => paints[status](text),
    },
    // A flag's message is added after the layout, which would cut it short.
    { title: '', text: (node) => (isFlagged(node) ? '' : node.message) },
  ];
  terminal.say(`${bold(oneLine(task))}, on the frames of ${counted(runs, 'run')}`);
  const [heading, ...lines] = layOut(terminal, columns, nodes);
  terminal.say(heading);
  for (const [index, node] of nodes.entries()) {
    terminal.say(isFlagged(node) ? `${lines[index]}  ${oneLine(node.message)}` : lines[index]);
  }
  for (const note of notes) terminal.say(yellow(plain(note)));
  terminal.say();
}
