import { CAUSE_NAMES, mayBeMended } from '../../../core/model/diagnosis.ts';
import type { RunResult } from '../../../core/model/run-result.ts';
import { secondsTaken, toneOf, verdictOf } from '../../../core/model/verdict.ts';
import type { CommonFlags } from '../invocation.ts';
import { counted, plain, type Terminal } from '../terminal.ts';
import { nextCommand } from './next-command.ts';
import { inTone } from './paints.ts';
import { headline } from './progress.ts';

function howToResume(node: string): string {
  return `Then run the same command with --start-after ${JSON.stringify(node)}`;
}

interface SummaryOptions {
  /** Given where the task has a file, which can be repaired. */
  flags?: CommonFlags;
  resume?: (node: string) => string;
}

export function showSummary(
  terminal: Terminal,
  result: RunResult,
  { flags, resume = howToResume }: SummaryOptions = {},
): void {
  const { bold } = terminal.colors;
  const verdict = inTone(terminal.colors, toneOf(result), verdictOf(result));
  const steps = counted(result.steps.length, 'step');
  terminal.say();
  terminal.say(`${bold(verdict)}: ${steps} in ${secondsTaken(result).toFixed(1)} s`);

  for (const finding of result.findings) {
    terminal.say(`  ${finding.seq}. ${headline(terminal.colors, finding)}`);
    terminal.say(`     ${plain(finding.message)}`);
    for (const { cause, node } of finding.diagnoses ?? []) {
      terminal.say(`     Cause: ${bold(CAUSE_NAMES[cause][0])} (${plain(node)})`);
    }
  }
  const lastMisses = result.findings.findLast(({ diagnoses }) => diagnoses)?.diagnoses;
  if (flags && result.status === 'failed' && lastMisses?.some(({ cause }) => mayBeMended(cause))) {
    const repair = nextCommand(['repair', result.task], { ...flags, device: undefined });
    terminal.say(`If the game was meant to change: ${repair}`);
  }
  if (result.handoff) {
    const { node, instruction } = result.handoff;
    terminal.say(`  To do: ${plain(instruction)}`);
    terminal.say(`  ${plain(resume(node))}`);
  }
  terminal.say(`Report: ${result.report.report_html_path ?? 'could not be written'}`);
  if (result.report.export_path) terminal.say(`Exported: ${result.report.export_path}`);
}
