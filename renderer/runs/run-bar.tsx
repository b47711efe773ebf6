import './runs.css';
import { FileText, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { toneOf } from '../../core/model/verdict.ts';
import { showReport } from '../state/layout.ts';
import { type RunState, useRun } from '../state/run.ts';
import { SuiteBar } from '../suites/suite-bar.tsx';
import { Button } from '../ui/button.tsx';
import { messages } from '../ui/messages.ts';
import { ToneIcon, verdictText } from './verdict.tsx';

const text = messages({
  running: ['Running', '运行中'],
  refused: ['Could not start', '无法开始'],
  waiting: [(nodes: string) => `waiting for ${nodes}`, (nodes: string) => `正在等待 ${nodes}`],
  openReport: ['Open report', '打开报告'],
});

/** How the latest run stands, and the way to its report. */
export function RunBar(): ReactNode {
  const run = useRun();
  const { status, ending, findings } = run;
  if (!status) return null;
  const { running, task, suite, report_url } = status;
  // How its last case went says little about a suite.
  if (suite !== null && report_url) return <SuiteBar />;
  const tone = ending ? toneOf({ ...ending, findings }) : 'bad';
  const outcome = ending ? verdictText(ending, findings.length) : text.refused;
  const detail = [suite, task, detailOf(run)].filter(Boolean).join(' · ');

  return (
    <div className="toolbar run-bar">
      {running ? <LoaderCircle className="run-spinner" aria-hidden /> : <ToneIcon tone={tone} />}
      <strong role="status">{running ? text.running : outcome}</strong>
      <span className="soft grow truncate" title={detail}>
        {detail}
      </span>
      {report_url && (
        <Button icon={FileText} onClick={() => showReport(report_url)}>
          {text.openReport}
        </Button>
      )}
    </div>
  );
}

function detailOf({ status, ending, awaited, miss }: RunState): string | null | undefined {
  if (!status?.running) return ending?.error ?? ending?.handoff?.instruction;
  if (miss) return `${text.waiting(miss.node)}: ${miss.miss.reason}`;
  return awaited.length > 0 ? text.waiting(awaited.join(', ')) : null;
}
