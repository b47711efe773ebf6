import { invoke } from '../../../core/commands/gate.ts';
import { History } from '../../../core/commands/history/history.ts';
import { whyNoRunHas } from '../../../core/commands/history/unknown-name.ts';
import type { InputOf, OutputOf } from '../../../core/commands/table.ts';
import { countKilledRuns } from '../../../core/evidence/unfinished-runs.ts';
import { versionOf } from '../../../core/model/bug.ts';
import { EXIT } from '../exit-codes.ts';
import { inWorkspace, type Invocation } from '../invocation.ts';
import { type Colors, counted, plain } from '../terminal.ts';
import { type Column, minuteOf, oneLine, showTable } from '../views/columns.ts';
import { inTone } from '../views/paints.ts';

export type RunsFlags = Omit<InputOf<'run.list'>, 'device'>;
type Run = OutputOf<'run.list'>['runs'][number];

export async function runs(invocation: Invocation, flags: RunsFlags): Promise<number> {
  const { terminal } = invocation;
  const input = { ...flags, device: invocation.flags.device };
  const { output, killed } = await inWorkspace(invocation, async (call) => ({
    output: await invoke('run.list', input, call),
    killed: await countKilledRuns(call.workspace),
  }));

  const [newest] = output.runs;
  if (newest) {
    showTable(terminal, columnsIn(terminal.colors), output.runs);
    terminal.say(`\nThe newest report: ${plain(newest.path)}`);
    if (output.more) terminal.say('There are older runs. Raise --limit to see them.');
  } else {
    const { limit: _limit, ...filter } = input;
    const isFiltered = Object.values(filter).some((value) => value !== undefined);
    const otherwise = isFiltered ? 'No run fits these filters.' : NO_RUNS;
    terminal.say((await unknownName(invocation, input)) ?? otherwise);
  }
  if (killed > 0) {
    terminal.say(
      `Not listed: ${counted(killed, 'killed run')} with no report. "playproof report" recovers what was recorded.`,
    );
  }
  terminal.result(output);
  return EXIT.ok;
}

export const NO_RUNS =
  'There are no runs yet. Make one with "playproof run TASK", or check --project and --out.';

/** Where a filter names a task or a device that no run had, says which there are. */
export async function unknownName(
  invocation: Invocation,
  filter: Pick<InputOf<'run.list'>, 'task' | 'device'>,
): Promise<string | undefined> {
  if (filter.task === undefined && filter.device === undefined) return undefined;
  const known = await inWorkspace(invocation, ({ workspace, signal }) =>
    workspace.service(History).index.everKnown(signal),
  );
  const words = whyNoRunHas(filter, known);
  return words && oneLine(words);
}

function columnsIn(colors: Colors): Column<Run>[] {
  return [
    { title: 'Started', text: (run) => minuteOf(run.started_at) },
    { title: 'Task', text: (run) => run.task },
    { title: 'Device', text: (run) => run.device },
    { title: 'Build', text: ({ app }) => (app && versionOf(app)) || '-' },
    {
      title: 'Status',
      text: (run) => (run.cause === 'device' ? 'device problem' : run.status),
      paint: (text, run) => inTone(colors, run.tone, text),
    },
    { title: 'Findings', text: findingsOf },
  ];
}

function findingsOf({ counts }: Run): string {
  const parts = Object.entries(counts).map(([severity, count]) =>
    ['error', 'warning'].includes(severity) ? counted(count, severity) : `${count} ${severity}`,
  );
  return parts.join(', ') || 'none';
}
