import { Check, LoaderCircle, Pause } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DeviceActivity } from '../../core/commands/wall/device-activity.ts';
import { SEVERITIES, type SeverityCounts } from '../../core/model/finding.ts';
import { TONES } from '../../core/model/suite/suite-verdict.ts';
import { ReportButton } from '../runs/report-button.tsx';
import { nameOfVerdict, ToneIcon } from '../runs/verdict.tsx';
import { messages } from '../ui/messages.ts';
import { SeverityIcon } from '../ui/severity-icon.tsx';
import { isBusy } from './wall-state.ts';

const text = messages({
  ready: ['Ready', '就绪'],
  running: ['Running', '运行中'],
  paused: ['Paused', '已暂停'],
  waiting: ['Waiting', '等待中'],
  cli: ['Started from the command line', '由命令行启动'],
  agent: ['Started by an agent', '由智能体启动'],
  findings: ['Findings', '发现'],
  noFindings: ['No findings', '没有发现'],
});

interface TileActivityProps {
  /** Undefined before the device's first run. */
  activity: DeviceActivity | undefined;
  isReady: boolean;
}

export function TileActivity({ activity, isReady }: TileActivityProps): ReactNode {
  return (
    <div className="wall-activity">
      {activity && isBusy(activity) && <Work activity={activity} />}
      {isReady && !isBusy(activity) && !activity?.last && (
        <div className="row soft">
          <Check aria-hidden />
          {text.ready}
        </div>
      )}
      {activity?.last && <LastVerdict {...activity.last} />}
      {activity && <Findings counts={activity.findings} />}
    </div>
  );
}

function Work({ activity }: { activity: DeviceActivity }): ReactNode {
  const { state, suite, task, step, last, by } = activity;
  const isBetweenCases = step === null && last !== null;
  const subject = [!isBetweenCases && task, suite].filter(Boolean).join(' · ');
  const origin = { workbench: null, cli: text.cli, stdio: text.agent, http: text.agent }[by];
  const standing = isBetweenCases ? text.waiting : (step ?? text.running);
  return (
    <div className="row">
      {state === 'paused' ? (
        <Pause className="run-tone-mixed" role="img" aria-label={text.paused} />
      ) : (
        <LoaderCircle className="run-spinner" role="img" aria-label={text.running} />
      )}
      <span className="grow" title={[standing, subject, origin].filter(Boolean).join('\n')}>
        <strong className="truncate">{standing}</strong>
        <span className="truncate soft">{subject}</span>
      </span>
    </div>
  );
}

function LastVerdict({
  task,
  verdict,
  report_url,
}: NonNullable<DeviceActivity['last']>): ReactNode {
  return (
    <div className="row">
      <ToneIcon tone={TONES[verdict]} />
      <span className="grow">
        <span className="wall-verdict">{nameOfVerdict(verdict)}</span>
        <span className="truncate soft">{task}</span>
      </span>
      {report_url && <ReportButton url={report_url} />}
    </div>
  );
}

function Findings({ counts }: { counts: SeverityCounts }): ReactNode {
  const found = SEVERITIES.toReversed().filter((severity) => counts[severity]);
  return (
    <div className="row wall-findings" role="group" aria-label={text.findings}>
      <span className="soft">{found.length === 0 ? text.noFindings : text.findings}</span>
      {found.map((severity) => (
        <span key={severity} className="row">
          <SeverityIcon severity={severity} />
          {counts[severity]}
        </span>
      ))}
    </div>
  );
}
