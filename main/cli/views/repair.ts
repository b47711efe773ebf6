import type { OutputOf } from '../../../core/commands/table.ts';
import { CAUSE_NAMES, type Diagnosis } from '../../../core/model/diagnosis.ts';
import { formatBox } from '../../../core/model/geometry.ts';
import type { Repair } from '../../../core/model/repair.ts';
import { plain, type Terminal } from '../terminal.ts';
import { type Column, showTable } from './columns.ts';

type Match = OutputOf<'task.match'>['nodes'][number];

const NEAREST_MISSES = 5;

export function showDiagnosis(terminal: Terminal, { cause, message }: Diagnosis): void {
  terminal.say(`${terminal.colors.red(`${CAUSE_NAMES[cause][0]}.`)} ${plain(message)}`);
}

export function showMatches(terminal: Terminal, { nodes }: OutputOf<'task.match'>): void {
  const { green, dim } = terminal.colors;
  const hits = nodes.filter(({ hit }) => hit).length;
  const columns: Column<Match>[] = [
    {
      title: '',
      text: ({ hit }) => (hit ? '✓' : '✗'),
      paint: (text, { hit }) => (hit ? green : dim)(text),
    },
    { title: 'Step', text: ({ label }) => label },
    { title: 'Node', text: ({ node }) => node },
    { title: 'Score', isNumber: true, text: ({ score }) => score.toFixed(2) },
    {
      title: 'Where, or why not',
      text: ({ reason, box }) => reason ?? (box ? formatBox(box) : ''),
    },
  ];
  showTable(terminal, columns, nodes.slice(0, hits + NEAREST_MISSES));
  terminal.say(`${hits} of ${nodes.length} nodes match this screen.`);
}

export function showRepair(terminal: Terminal, { kind, summary, proof, doubts }: Repair): void {
  const { bold, yellow } = terminal.colors;
  terminal.say(`${bold(kind)}: ${plain(summary)}`);
  terminal.say(`  ${proof}`);
  for (const doubt of doubts) terminal.say(yellow(`  ! ${plain(doubt)}`));
  terminal.say();
}
