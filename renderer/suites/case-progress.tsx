import { CircleDashed, FileText, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ServedAttempt, SuiteStatus } from '../../core/commands/suites/background-suite.ts';
import {
  byCase,
  reasonOf,
  TONES,
  type Verdict,
  VERDICT_NAMES,
  verdictOfCase,
} from '../../core/model/suite/suite-verdict.ts';
import { VERDICT_NAMES_ZH } from '../../core/model/suite/verdicts-zh.ts';
import { ToneIcon } from '../runs/verdict.tsx';
import { showReport } from '../state/layout.ts';
import { useRun } from '../state/run.ts';
import { IconButton } from '../ui/button.tsx';
import { messages } from '../ui/messages.ts';

const text = messages({
  verdict: [
    (verdict: Verdict) => VERDICT_NAMES[verdict],
    (verdict: Verdict) => VERDICT_NAMES_ZH[verdict],
  ],
  waiting: ['Waiting', '等待中'],
  running: ['Running', '运行中'],
  full: ['cold start', '冷启动'],
  resume: ['warm start', '热启动'],
  openReport: ['Open the report', '打开报告'],
});

/** A line for each attempt at one case, in the suite's latest run. */
export function CaseProgress({ status, index }: { status: SuiteStatus; index: number }): ReactNode {
  const [attempts] = byCase(status.attempts.filter((attempt) => attempt.index === index));
  const isCurrent = status.current?.index === index;
  return (
    <>
      {attempts?.map((attempt) => (
        <AttemptLine
          key={attempt.attempt}
          attempt={attempt}
          verdict={verdictOfCase(attempt.retried ? [attempt] : attempts)}
        />
      ))}
      {isCurrent && <RunningLine />}
      {status.running && !attempts && !isCurrent && (
        <div className="row attempt soft">
          <CircleDashed aria-hidden />
          {text.waiting}
        </div>
      )}
    </>
  );
}

function AttemptLine({
  attempt,
  verdict,
}: {
  attempt: ServedAttempt;
  verdict: Verdict;
}): ReactNode {
  const { boot, duration_s, report_url } = attempt;
  const details = boot && `${text[boot]} · ${duration_s.toFixed(1)} s`;
  const reason = boot && reasonOf(attempt);
  return (
    <>
      <div className="row attempt">
        <ToneIcon tone={TONES[verdict]} />
        <strong>{text.verdict(verdict)}</strong>
        <span className="soft grow truncate">{details}</span>
        {report_url && (
          <IconButton
            icon={FileText}
            label={text.openReport}
            onClick={() => showReport(report_url)}
          />
        )}
      </div>
      {reason && <p className="soft attempt-reason">{reason}</p>}
    </>
  );
}

function RunningLine(): ReactNode {
  const node = useRun(({ awaited, current }) => awaited[0] ?? current);
  return (
    <div className="row attempt">
      <LoaderCircle className="run-spinner" aria-hidden />
      <strong>{text.running}</strong>
      <span className="soft grow truncate">{node}</span>
    </div>
  );
}
