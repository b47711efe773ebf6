import { FileText, LoaderCircle, Pause, Wrench, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Timeline } from '../../core/model/timeline/timeline.ts';
import { toneOf } from '../../core/model/verdict.ts';
import { formatTime } from '../library/format-time.ts';
import { mendableNode, openRepairs } from '../repair/repairs.ts';
import { statusNames, ToneIcon, verdictText } from '../runs/verdict.tsx';
import { useDevice } from '../state/device.ts';
import { showReport } from '../state/layout.ts';
import { runFileUrl, showLatestRun, usePlayback } from '../state/playback.ts';
import { useProject } from '../state/project.ts';
import { isOnDevice, type RunState, useRun } from '../state/run.ts';
import { SuiteBar } from '../suites/suite-bar.tsx';
import { useIsPoolShown } from '../suites/suite-run.ts';
import { attempt } from '../ui/attempt.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { messages } from '../ui/messages.ts';

const text = messages({
  running: ['Running', '运行中'],
  paused: ['Paused', '已暂停'],
  refused: ['Could not start', '无法开始'],
  waiting: [(nodes: string) => `waiting for ${nodes}`, (nodes: string) => `正在等待 ${nodes}`],
  before: [(node: string) => `before ${node}`, (node: string) => `在 ${node} 之前`],
  missed: [(nodes: string) => `${nodes} did not show`, (nodes: string) => `${nodes} 未出现`],
  openReport: ['Open report', '打开报告'],
  repair: ['Repair', '修复'],
  close: ['Close this past run', '关闭此运行记录'],
});

/** How the run on show stands, and the ways on from it. */
export function RunBar(): ReactNode {
  const run = useRun();
  const past = usePlayback(({ isPast, timeline }) => (isPast ? timeline : null));
  const isPool = useIsPoolShown();
  const mirrored = useDevice(({ id }) => id);
  if (past) return <PastBar timeline={past} />;

  const { status, timeline, pause } = run;
  if (!status) return null;
  const { running, task, suite, report_url } = status;
  // How its last case went says little about a suite.
  if (suite !== null && (report_url || (isPool && running))) return <SuiteBar />;
  const elsewhere = !isOnDevice(run, mirrored) && timeline?.device;
  const detail = [suite, task, elsewhere, detailOf(run)].filter(Boolean).join(' · ');
  return (
    <div className="toolbar run-bar">
      {running ? <Activity isPaused={pause !== null} /> : <Outcome timeline={timeline} />}
      <Detail text={detail} />
      {timeline && (!running || pause) && <RepairButton timeline={timeline} />}
      {report_url && <ReportButton url={report_url} />}
    </div>
  );
}

function PastBar({ timeline }: { timeline: Timeline }): ReactNode {
  const { task, started_at, folder, ending } = timeline;
  const hasReport = usePlayback(({ gaps }) => gaps.every(({ code }) => code !== 'report-gone'));
  return (
    <div className="toolbar run-bar">
      <Outcome timeline={timeline} />
      <Detail text={[task, formatTime(started_at), ending?.error].filter(Boolean).join(' · ')} />
      <RepairButton timeline={timeline} />
      {hasReport && <ReportButton url={runFileUrl(folder, 'report.html')} />}
      <IconButton icon={X} label={text.close} onClick={showLatestRun} />
    </div>
  );
}

function Activity({ isPaused }: { isPaused: boolean }): ReactNode {
  return (
    <>
      {isPaused ? (
        <Pause className="run-tone-mixed" aria-hidden />
      ) : (
        <LoaderCircle className="run-spinner" aria-hidden />
      )}
      <strong role="status">{isPaused ? text.paused : text.running}</strong>
    </>
  );
}

function Outcome({ timeline }: { timeline: Timeline | null }): ReactNode {
  const findings = timeline?.moments.flatMap(({ finding }) => finding ?? []) ?? [];
  const ending = timeline?.ending;
  const unended = timeline ? statusNames.interrupted : text.refused;
  return (
    <>
      <ToneIcon tone={ending ? toneOf({ ...ending, findings }) : 'bad'} />
      <strong role="status">{ending ? verdictText(ending, findings.length) : unended}</strong>
    </>
  );
}

function Detail({ text: detail }: { text: string }): ReactNode {
  return (
    <span className="soft grow truncate" title={detail}>
      {detail}
    </span>
  );
}

function RepairButton({ timeline }: { timeline: Timeline }): ReactNode {
  const node = mendableNode(timeline);
  const hasTask = useProject(({ tasks }) => tasks?.includes(timeline.task));
  if (node === undefined || !hasTask) return null;
  return (
    <Button kind="primary" icon={Wrench} onClick={() => attempt(openRepairs(timeline, node))}>
      {text.repair}
    </Button>
  );
}

function ReportButton({ url }: { url: string }): ReactNode {
  return (
    <Button icon={FileText} onClick={() => showReport(url)}>
      {text.openReport}
    </Button>
  );
}

function detailOf({ status, timeline, awaited, miss, pause }: RunState): string | null | undefined {
  const ending = timeline?.ending;
  if (!status?.running) return ending?.error ?? ending?.handoff?.instruction;
  if (pause) {
    const nodes = pause.awaiting.join(', ');
    if (pause.node !== null) return text.before(pause.node);
    return pause.reason === 'miss' ? text.missed(nodes) : text.waiting(nodes);
  }
  if (miss) return `${text.waiting(miss.node)}: ${miss.miss.reason}`;
  return awaited.length > 0 ? text.waiting(awaited.join(', ')) : null;
}
