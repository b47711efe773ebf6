import { invoke } from '../../../core/commands/gate.ts';
import {
  isSound,
  type NodeHealth,
  type TaskHealth,
  taskFallbackRate,
  worstNodesFirst,
  worstTasksFirst,
} from '../../../core/model/health.ts';
import { EXIT } from '../exit-codes.ts';
import { inWorkspace, type Invocation } from '../invocation.ts';
import { counted, type Terminal } from '../terminal.ts';
import { type Column, oneLine, showTable } from '../views/columns.ts';
import { NO_RUNS } from './runs.ts';

type Row = NodeHealth & { name: string };

const COLUMNS: Column<Row>[] = [
  { title: 'Failed', isNumber: true, text: (node) => node.failed_waits },
  { title: 'Fallback', isNumber: true, text: (node) => percent(node.fallback_rate) },
  { title: 'Runs', isNumber: true, text: (node) => node.runs_seen },
  { title: 'Direct', isNumber: true, text: (node) => node.direct_hits },
  { title: 'Timeout', isNumber: true, text: (node) => node.timeout_recoveries },
  { title: 'Popup', isNumber: true, text: (node) => node.popup_assisted_hits },
  { title: 'Back', isNumber: true, text: (node) => node.back_assisted_hits },
  { title: 'Drift', isNumber: true, text: (node) => node.drift_count },
  { title: 'Node', text: (node) => node.name },
];

export async function health(
  invocation: Invocation,
  input: { task?: string; days?: number },
): Promise<number> {
  const { terminal } = invocation;
  const output = await inWorkspace(invocation, (call) => invoke('health.get', input, call));

  const tasks = worstTasksFirst(output);
  for (const [name, task] of tasks) showTask(terminal, name, task, input.task !== undefined);
  terminal.say(
    tasks.length > 0
      ? terminal.colors.dim(
          'Failed: how many runs failed while waiting for the node.\n' +
            'Fallback: how often a node was recovered from a timeout, or needed a popup closed or BACK.',
        )
      : whyEmpty(input),
  );
  terminal.result(output);
  return EXIT.ok;
}

function showTask(terminal: Terminal, name: string, task: TaskHealth, inFull: boolean): void {
  const rate = `${percent(taskFallbackRate(task))} fallback`;
  terminal.say(`${terminal.colors.bold(oneLine(name))}: ${counted(task.runs, 'run')}, ${rate}`);

  const nodes = worstNodesFirst(task.nodes).map(([node, stats]) => ({ ...stats, name: node }));
  const shown = nodes.filter((node) => inFull || !isSound(node));
  if (shown.length > 0) showTable(terminal, COLUMNS, shown);
  const rest = nodes.length - shown.length;
  if (rest > 0) terminal.say(`${counted(rest, 'node')} with no fallback and no drift.`);
  terminal.say();
}

function whyEmpty({ task, days }: { task?: string; days?: number }): string {
  if (task === undefined && days === undefined) return NO_RUNS;
  const subject = task === undefined ? '' : ` of "${oneLine(task)}"`;
  const period = days === undefined ? '' : ` in the last ${counted(days, 'day')}`;
  return `There are no runs${subject}${period}. "playproof runs" lists those that there are.`;
}

function percent(rate: number): string {
  return `${(rate * 100).toFixed(1)}%`;
}
