import './bugs.css';
import type { ReactNode } from 'react';
import { type Bug, listVersions, versionOf } from '../../core/model/bug.ts';
import { FINDING_TITLES } from '../../core/model/finding.ts';
import { formatDay, formatTime } from '../library/format-time.ts';
import { showReport, useLayout } from '../state/layout.ts';
import { messages } from '../ui/messages.ts';
import { SeverityIcon } from '../ui/severity-icon.tsx';

const text = messages({
  runs: [
    (runs: number) => `${runs} ${runs === 1 ? 'run' : 'runs'}`,
    (runs: number) => `${runs} 次运行`,
  ],
  times: [(count: number) => `Seen ${count}×`, (count: number) => `共出现 ${count} 次`],
  tasks: [(count: number) => `${count} tasks`, (count: number) => `${count} 个任务`],
  devices: [(count: number) => `${count} devices`, (count: number) => `${count} 台设备`],
  period: [
    (first: string, last: string) => `First seen ${first}, last seen ${last}`,
    (first: string, last: string) => `首次 ${first}，最近 ${last}`,
  ],
  noReport: ['Its reports have been deleted', '报告已被清理'],
});

export function BugRow({ bug }: { bug: Bug }): ReactNode {
  const report = bug.latest_report;
  const url = report && `${report.url}#finding-${report.seq}`;
  const isShown = useLayout((layout) => url !== null && layout.report === url);
  const versions = bug.builds.map((build) => build.version_name ?? versionOf(build));
  const facts = [
    bug.node,
    listVersions(versions),
    some(bug.tasks, text.tasks),
    some(bug.devices, text.devices),
    range(formatDay(bug.first_seen), formatDay(bug.last_seen)),
    url === null && text.noReport,
  ];
  const details = [
    text.period(formatTime(bug.first_seen), formatTime(bug.last_seen)),
    ...[bug.tasks, bug.devices, bug.builds.map(versionOf)].map((names) => names.join(', ')),
    bug.fingerprint,
  ];
  return (
    <button
      type="button"
      className="list-item bug-row"
      aria-current={isShown}
      aria-disabled={url === null}
      onClick={() => url !== null && showReport(url)}
    >
      <SeverityIcon severity={bug.severity} />
      <span className="entry-lines grow">
        <span className="bug-message" title={bug.message}>
          <strong>{FINDING_TITLES[bug.type]}</strong> {bug.message}
        </span>
        <span className="entry-note" title={details.join('\n')}>
          {facts.filter(Boolean).join(' · ')}
        </span>
      </span>
      <span className="count" title={text.times(bug.count)}>
        {text.runs(bug.runs)}
      </span>
    </button>
  );
}

function some(names: string[], counted: (count: number) => string): string {
  return names.length === 1 ? names.join('') : counted(names.length);
}

function range(first = '', last = ''): string {
  return first === last ? first : `${first} – ${last}`;
}
