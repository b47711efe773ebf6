import type { Progress } from '../../../core/commands/command.ts';
import { type Finding, isAboutItsNode } from '../../../core/model/finding.ts';
import { formatProblem } from '../../../core/model/problem.ts';
import type { RunEvent } from '../../../core/model/run-event.ts';
import { type Colors, plain, type Terminal } from '../terminal.ts';
import { inSeverity } from './paints.ts';
import { clockOf, StepLines } from './step-lines.ts';
import { showSuiteEvent } from './suite.ts';

const stepLines = new WeakMap<Terminal, StepLines>();

/** Shows what a command reports as it works. */
export function showProgress(terminal: Terminal, progress: Progress): void {
  const { yellow } = terminal.colors;
  switch (progress.kind) {
    case 'warning':
      return terminal.warn(yellow(plain(formatProblem(progress.problem))));
    case 'notice':
      return terminal.warn(yellow(plain(progress.notice.message)));
    case 'update':
      return terminal.say(JSON.stringify(progress.update, withoutBytes));
    case 'status':
      return terminal.say(plain(progress.message));
    case 'image':
      // Its file is named in the result.
      return;
    case 'device-event':
      // The steps of runs that go on at once would make no sense in one list.
      return;
    case 'suite-event':
      return showSuiteEvent(terminal, progress.event);
    case 'run-event':
      return showEvent(terminal, progress.event);
  }
}

function withoutBytes(_key: string, value: unknown): unknown {
  return value instanceof Uint8Array ? `${value.length} bytes` : value;
}

function showEvent(terminal: Terminal, event: RunEvent): void {
  const { bold, dim, cyan, yellow } = terminal.colors;
  const clock = clockOf(event);
  const show = (mark: string, text: string): void => terminal.say(`${dim(clock)} ${mark} ${text}`);

  const steps = stepLines.get(terminal) ?? new StepLines(terminal);
  stepLines.set(terminal, steps);
  steps.follow(event);

  switch (event.event) {
    case 'run_started':
      return terminal.say(`Running ${bold(plain(event.task))} on ${bold(plain(event.device))}`);
    case 'wait_started':
      return terminal.status(`${clock} … waiting for ${event.candidates.join(' or ')}`);
    case 'miss':
      return terminal.status(
        `${clock} … ${event.node}: ${event.miss.reason.replace(/^.*? not found: /, '')}`,
      );
    case 'popup_dismissed': {
      const outcome = event.ok ? 'dismissed' : 'could not dismiss';
      return show(cyan('·'), cyan(`${outcome} the popup "${plain(event.name)}"`));
    }
    case 'bug_skip':
      return show(cyan('→'), cyan(`skipping to ${plain(event.target)}`));
    case 'finding':
      return show(
        inSeverity(terminal.colors, event.finding.severity, '!'),
        headline(terminal.colors, event.finding) + faultyText(event.finding),
      );
    case 'notice':
      return show(yellow('·'), yellow(plain(event.message)));
    default:
  }
}

/** One screen can have several, which nothing else tells apart. */
function faultyText({ type, marks }: Finding): string {
  return type === 'text_fault' ? `: ${plain(marks?.[0]?.label ?? '')}` : '';
}

/** A finding in few words. The summary gives its message. */
export function headline(colors: Colors, finding: Finding): string {
  const { severity, type, node } = finding;
  const where = node === null ? '' : ` ${isAboutItsNode(finding) ? 'at' : 'after'} ${plain(node)}`;
  return inSeverity(colors, severity, `${severity}: ${type}`) + where;
}
