import type { Attempt, SuiteEvent, SuiteResult } from '../../../core/model/suite/suite-result.ts';
import {
  byCase,
  describeAttempt,
  describeSuite,
  isOnSeveralDevices,
  lastOf,
  reasonOf,
  type Tone,
  TONES,
  toneOfSuite,
  VERDICT_NAMES,
  verdictOfCase,
} from '../../../core/model/suite/suite-verdict.ts';
import type { FailOn } from '../../../core/model/verdict.ts';
import { counted, plain, type Terminal } from '../terminal.ts';
import { type Column, showTable } from './columns.ts';
import { inTone } from './paints.ts';

const BOOTS = { full: 'cold', resume: 'warm' };

export function showSuiteEvent(terminal: Terminal, event: SuiteEvent): void {
  const { bold, dim } = terminal.colors;
  if (event.event === 'case_start') {
    const again = event.attempt > 1 ? `, attempt ${event.attempt}` : '';
    const place = `[${event.index}/${event.total}]`;
    terminal.say(
      `${place} ${bold(plain(event.case))} ${dim(`${BOOTS[event.boot]} start${again}`)}`,
    );
  } else if (event.event === 'case_end') {
    terminal.say(`${' '.repeat(7)}${endingOf(terminal, event.record)}`);
    terminal.say();
  }
}

/** Where several devices play at once, each line must stand by itself. */
export function showPoolEvent(terminal: Terminal, event: SuiteEvent): void {
  if (event.event !== 'case_start' && event.event !== 'case_end') return;
  const { bold, dim } = terminal.colors;
  const heading = `${dim(plain(event.device))} [${event.index}/${event.total}] ${bold(plain(event.case))}`;
  if (event.event === 'case_start')
    return terminal.say(`${heading} ${dim(`${BOOTS[event.boot]} start`)}`);
  terminal.say(`${heading} ${endingOf(terminal, event.record)}`);
}

function endingOf({ colors }: Terminal, record: Attempt): string {
  const ending = inTone(colors, TONES[verdictOfCase([record])], describeAttempt(record));
  const reason = record.error ?? record.landing_reason ?? record.handoff?.instruction;
  return `${ending} in ${seconds(record.duration_s)}${reason ? `: ${plain(reason)}` : ''}`;
}

interface Row extends Attempt {
  /** The case's verdict, on the row of its last attempt. */
  verdict: string;
  tone: Tone;
}

export function showSuiteSummary(terminal: Terminal, result: SuiteResult, failOn: FailOn): void {
  const { colors } = terminal;
  const rows = byCase(result.cases).flatMap((attempts) => {
    const verdict = verdictOfCase(attempts, failOn);
    return attempts.map((attempt) => ({
      ...attempt,
      verdict: attempt === lastOf(attempts) ? VERDICT_NAMES[verdict] : '',
      tone: TONES[verdict],
    }));
  });
  const ifRun =
    (text: (row: Row) => string | number) =>
    (row: Row): string | number =>
      row.status === 'skipped' ? '' : text(row);
  const device: Column<Row> = { title: 'Device', text: (row) => row.device ?? row.only_on ?? '' };
  const columns: Column<Row>[] = [
    { title: '#', text: ({ index }) => index, isNumber: true },
    { title: 'Case', text: (row) => row.case },
    ...(isOnSeveralDevices(result.cases) ? [device] : []),
    { title: 'Try', text: ifRun(({ attempt }) => attempt), isNumber: true },
    { title: 'Start', text: ({ boot }) => (boot ? BOOTS[boot] : '') },
    { title: 'Run', text: ifRun(describeAttempt) },
    { title: 'Time', text: ifRun(({ duration_s }) => seconds(duration_s)), isNumber: true },
    { title: 'Findings', text: ifRun(({ findings_count }) => findings_count), isNumber: true },
    {
      title: 'Verdict',
      text: (row) => row.verdict,
      paint: (text, row) => inTone(colors, row.tone, text),
    },
    { title: 'Why', text: (row) => reasonOf(row, failOn) ?? '' },
  ];
  showTable(terminal, columns, rows);

  const verdict = inTone(colors, toneOfSuite(result.cases, failOn), describeSuite(result, failOn));
  terminal.say();
  terminal.say(`${colors.bold(verdict)} in ${seconds(result.duration_s)}`);
  terminal.say(totalsOf(result));
  terminal.say(`Index: ${result.report_html_path ?? 'could not be written'}`);
}

function totalsOf({ summary, device_id }: SuiteResult): string {
  const { runs, findings, full_boots, boots_skipped, estimated_saved_s } = summary;
  const totals = `${counted(runs, 'run')} on ${plain(device_id)}, ${counted(findings, 'finding')}, ${counted(full_boots, 'cold start')}.`;
  if (estimated_saved_s === 0) return totals;
  return `${totals} ${counted(boots_skipped, 'warm start')} saved about ${seconds(estimated_saved_s)}.`;
}

function seconds(count: number): string {
  return `${count.toFixed(1)} s`;
}
