import { CircleDashed, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ServedAttempt, SuiteStatus } from '../../core/commands/suites/background-suite.ts';
import {
  byCase,
  reasonOf,
  TONES,
  type Verdict,
  verdictOfCase,
} from '../../core/model/suite/suite-verdict.ts';
import { ReportButton } from '../runs/report-button.tsx';
import { nameOfVerdict, ToneIcon } from '../runs/verdict.tsx';
import { messages } from '../ui/messages.ts';
import { useStepOfSuiteOn } from '../wall/wall-state.ts';

const text = messages({
  waiting: ['Waiting', '等待中'],
  running: ['Running', '运行中'],
  full: ['cold start', '冷启动'],
  resume: ['warm start', '热启动'],
});

/** A line for each attempt at one case, on whichever device, in the suite's latest run. */
export function CaseProgress({ status, index }: { status: SuiteStatus; index: number }): ReactNode {
  // Where each device plays every case, each has attempts and a verdict of its own.
  const turns = byCase(status.attempts.filter((attempt) => attempt.index === index));
  const active = status.active.filter((attempt) => attempt.index === index);
  const namesDevice = status.pool !== null;
  return (
    <>
      {turns.flatMap((attempts) =>
        attempts.map((attempt) => (
          <AttemptLine
            key={`${attempt.only_on} ${attempt.attempt}`}
            attempt={attempt}
            verdict={verdictOfCase(attempt.retried ? [attempt] : attempts)}
            namesDevice={namesDevice}
          />
        )),
      )}
      {active.map(({ device }) => (
        <RunningLine key={device} serial={device} namesDevice={namesDevice} />
      ))}
      {status.running && turns.length === 0 && active.length === 0 && (
        <div className="row attempt soft">
          <CircleDashed aria-hidden />
          {text.waiting}
        </div>
      )}
    </>
  );
}

interface AttemptLineProps {
  attempt: ServedAttempt;
  verdict: Verdict;
  namesDevice: boolean;
}

function AttemptLine({ attempt, verdict, namesDevice }: AttemptLineProps): ReactNode {
  const { boot, duration_s, report_url, device = attempt.only_on } = attempt;
  const timing = boot && `${text[boot]} · ${duration_s.toFixed(1)} s`;
  const details = [namesDevice && device, timing].filter(Boolean).join(' · ');
  const reason = boot && reasonOf(attempt);
  return (
    <>
      <div className="row attempt">
        <ToneIcon tone={TONES[verdict]} />
        <strong>{nameOfVerdict(verdict)}</strong>
        <span className="soft grow truncate">{details}</span>
        {report_url && <ReportButton url={report_url} />}
      </div>
      {reason && <p className="soft attempt-reason">{reason}</p>}
    </>
  );
}

function RunningLine({ serial, namesDevice }: { serial: string; namesDevice: boolean }): ReactNode {
  const step = useStepOfSuiteOn(serial);
  const details = [namesDevice && serial, step].filter(Boolean).join(' · ');
  return (
    <div className="row attempt">
      <LoaderCircle className="run-spinner" aria-hidden />
      <strong>{text.running}</strong>
      <span className="soft grow truncate">{details}</span>
    </div>
  );
}
