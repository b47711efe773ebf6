import '../runs/runs.css';
import './doctor.css';
import {
  CircleCheck,
  CircleDashed,
  CircleMinus,
  CircleX,
  FileArchive,
  LoaderCircle,
  RotateCw,
  TriangleAlert,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { CHECK_IDS, type CheckId, type CheckResult } from '../../core/model/doctor.ts';
import { call } from '../backend/client.ts';
import { useAnswer } from '../backend/use-answer.ts';
import { useSubmission } from '../backend/use-submission.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Pending } from '../ui/pending.tsx';
import { text } from './wording.ts';

const LOOKS = {
  works: { Icon: CircleCheck, tone: 'run-tone-good' },
  limited: { Icon: TriangleAlert, tone: 'run-tone-mixed' },
  broken: { Icon: CircleX, tone: 'run-tone-bad' },
  not_tried: { Icon: CircleMinus, tone: 'soft' },
};

interface DoctorDialogProps {
  /** Without one, the doctor looks for the only device, and says why it finds none. */
  deviceId: string | null;
  onClose: () => void;
}

/** Checks the device as it opens. Closing it stops the checks. */
export function DoctorDialog({ deviceId, onClose }: DoctorDialogProps): ReactNode {
  const [round, setRound] = useState(0);
  return (
    <Dialog title={text.title} width={820} onClose={onClose}>
      <Checkup key={round} deviceId={deviceId} onAgain={() => setRound(round + 1)} />
    </Dialog>
  );
}

interface CheckupProps extends Pick<DoctorDialogProps, 'deviceId'> {
  onAgain: () => void;
}

function Checkup({ deviceId, onAgain }: CheckupProps): ReactNode {
  const [results, setResults] = useState<CheckResult[]>([]);
  const onUpdate = (result: CheckResult): void => setResults((before) => [...before, result]);
  const { value: checkup, error } = useAnswer((signal) =>
    call('doctor.run', { device_id: deviceId ?? undefined }, { signal, onUpdate }),
  );
  const [bundlePath, setBundlePath] = useState<string>();
  const saving = useSubmission();
  const save = (): void =>
    saving.submit(async (signal) => {
      setBundlePath((await call('doctor.bundle', {}, { signal })).path);
    });

  const isOver = checkup !== undefined || error !== undefined;
  return (
    <>
      <div className="scroll doctor-results" role="group" aria-label={text.title} tabIndex={0}>
        <table>
          <tbody>
            {CHECK_IDS.map((check, place) => {
              const result = results[place];
              if (result) return <ResultRow key={check} result={result} />;
              const isUnderWay = !isOver && place === results.length;
              return <AwaitedRow key={check} check={check} isUnderWay={isUnderWay} />;
            })}
          </tbody>
        </table>
      </div>
      <div>
        {checkup ? (
          <strong role="status">{text.verdict(checkup.verdict)}</strong>
        ) : (
          <Pending doing={text.checking} error={error} />
        )}
        <p className="soft">{text.caveat}</p>
      </div>
      {bundlePath && <SavedBundle path={bundlePath} />}
      {saving.error && (
        <p className="tone-error" role="alert">
          {saving.error}
        </p>
      )}
      <div className="row dialog-buttons">
        <Button icon={RotateCw} disabled={!isOver} onClick={onAgain}>
          {text.again}
        </Button>
        <Button icon={FileArchive} disabled={!checkup} onClick={save}>
          {text.save}
        </Button>
      </div>
    </>
  );
}

function ResultRow({ result }: { result: CheckResult }): ReactNode {
  const { check, status, ms, detail, remedy } = result;
  const { Icon, tone } = LOOKS[status];
  return (
    <tr>
      <th scope="row">{text.check(check)}</th>
      <td className={tone}>
        <span className="row">
          <Icon aria-hidden />
          {text.status(status)}
        </span>
      </td>
      <td className="doctor-time">{ms !== null && `${ms} ms`}</td>
      <td className="doctor-detail">
        <p className={status === 'works' || status === 'not_tried' ? 'soft' : undefined}>
          {detail}
        </p>
        {remedy && <p className={tone}>{remedy}</p>}
      </td>
    </tr>
  );
}

function AwaitedRow({ check, isUnderWay }: { check: CheckId; isUnderWay: boolean }): ReactNode {
  return (
    <tr className="soft">
      <th scope="row">{text.check(check)}</th>
      <td colSpan={3}>
        <span className="row">
          {isUnderWay ? (
            <LoaderCircle className="run-spinner" aria-hidden />
          ) : (
            <CircleDashed aria-hidden />
          )}
          {isUnderWay ? text.trying : text.waiting}
        </span>
      </td>
    </tr>
  );
}

function SavedBundle({ path }: { path: string }): ReactNode {
  return (
    <div className="doctor-bundle" role="status">
      <p>
        {text.saved} <code>{path}</code>
      </p>
      <p>{text.warning}</p>
    </div>
  );
}
