import { invoke } from '../../../core/commands/gate.ts';
import type { InputOf, OutputOf } from '../../../core/commands/table.ts';
import {
  type Bug,
  BUG_GROUPS,
  type BugGroup,
  groupOf,
  listVersions,
  versionOf,
} from '../../../core/model/bug.ts';
import { FINDING_TITLES, isAboutItsNode } from '../../../core/model/finding.ts';
import { EXIT } from '../exit-codes.ts';
import { inWorkspace, type Invocation } from '../invocation.ts';
import { counted, plain, type Terminal } from '../terminal.ts';
import { minuteOf, oneLine } from '../views/columns.ts';
import { inSeverity } from '../views/paints.ts';
import { NO_RUNS, unknownName } from './runs.ts';

export type FindingsFlags = Omit<InputOf<'findings.list'>, 'device'>;
type Listing = OutputOf<'findings.list'>;

const HEADINGS: Record<BugGroup, string> = {
  new: 'New in this build',
  back: 'Back again',
  still: 'Still there',
  gone: 'Gone in this build',
  not_retested: 'Not retested on this build',
  unknown_build: 'Seen only where the build is unknown',
  gone_before: 'Gone since an earlier build',
};
const SEVERITY_WIDTH = 'critical'.length;
const INDENT = ' '.repeat(SEVERITY_WIDTH + 4);
const NAMES_SHOWN = 2;

export async function findings(invocation: Invocation, flags: FindingsFlags): Promise<number> {
  const { terminal } = invocation;
  const input = { ...flags, device: invocation.flags.device };
  const output = await inWorkspace(invocation, (call) => invoke('findings.list', input, call));

  for (const build of output.builds.filter(({ chosen }) => chosen)) {
    const name = terminal.colors.bold(oneLine(`${build.package} ${versionOf(build)}`));
    terminal.say(`${name}, ${counted(build.runs, 'run')}`);
  }
  for (const group of BUG_GROUPS) {
    const bugs = output.findings.filter((bug) => groupOf(bug) === group);
    if (bugs.length === 0) continue;
    const isFolded = group === 'gone_before' && !flags.all;
    const heading = terminal.colors.bold(`${HEADINGS[group]} (${bugs.length})`);
    terminal.say(`\n${heading}${isFolded ? ': --all lists them.' : ''}`);
    if (!isFolded) for (const bug of bugs) showBug(terminal, bug);
  }
  if (output.findings.length === 0) {
    terminal.say((await unknownName(invocation, input)) ?? whyEmpty(output, input));
  }
  if (output.hidden > 0) {
    const hidden = `${output.hidden} more about the device or other processes: --all lists them.`;
    terminal.say(terminal.colors.dim(`\n${hidden}`));
  }
  terminal.result(output);
  return EXIT.ok;
}

function showBug(terminal: Terminal, bug: Bug): void {
  const { dim } = terminal.colors;
  const severity = inSeverity(terminal.colors, bug.severity, bug.severity.padEnd(SEVERITY_WIDTH));
  const fit = (text: string): string => terminal.fit(oneLine(text), INDENT.length);
  const place = bug.node === null ? '' : ` ${isAboutItsNode(bug) ? 'at' : 'after'} '${bug.node}'`;
  const headline = fit(`${FINDING_TITLES[bug.type]}${place}: ${bug.message}`);
  terminal.say(`  ${severity}  ${headline}`);

  const seen = `${counted(bug.count, 'time')} in ${counted(bug.runs, 'run')}`;
  const where = `${some(bug.tasks, 'task')} on ${some(bug.devices, 'device')}`;
  const period = range(minuteOf(bug.first_seen), minuteOf(bug.last_seen));
  const builds = listVersions(bug.builds.map(versionOf));
  terminal.say(INDENT + dim(fit(`${seen} of ${where} [${bug.fingerprint}]`)));
  terminal.say(INDENT + dim(fit(builds ? `${period}, in ${builds}` : period)));
  if (bug.latest_report) terminal.say(INDENT + dim(plain(bug.latest_report.path)));
}

function some(names: string[], noun: string): string {
  return names.length <= NAMES_SHOWN ? names.join(' and ') : counted(names.length, noun);
}

function range(first = '', last = ''): string {
  return first === last ? first : `${first} to ${last}`;
}

function whyEmpty({ runs }: Listing, input: InputOf<'findings.list'>): string {
  if (runs === 0) return NO_RUNS;
  const { all: _all, new: onlyNew, ...filter } = input;
  if (Object.values(filter).some((value) => value !== undefined)) {
    return 'No finding fits these filters.';
  }
  return onlyNew
    ? 'Nothing is new in this build.'
    : `No bugs were found in ${counted(runs, 'run')}.`;
}
