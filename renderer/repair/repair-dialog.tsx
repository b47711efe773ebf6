import { CircleCheck, CircleMinus, Crop, Play, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Mark } from '../../core/model/finding.ts';
import type { Size } from '../../core/model/geometry.ts';
import type { Repair, RepairOffer } from '../../core/model/repair.ts';
import { call } from '../backend/client.ts';
import { useAnswer } from '../backend/use-answer.ts';
import { useSubmission } from '../backend/use-submission.ts';
import { useDevice } from '../state/device.ts';
import { runFileUrl } from '../state/playback.ts';
import { useIsRunning, useRun } from '../state/run.ts';
import { MarkBoxes } from '../timeline/mark-boxes.tsx';
import { attempt } from '../ui/attempt.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { messages } from '../ui/messages.ts';
import { Pending } from '../ui/pending.tsx';
import { TrialStrip } from './frame-crop.tsx';
import { MissStory } from './miss-story.tsx';
import {
  closeRepairs,
  isPausedIn,
  pickFromFrame,
  type RepairRequest,
  saveRepair,
  useRepairRequest,
} from './repairs.ts';

const text = messages({
  title: [(node: string) => `Repair “${node}”`, (node: string) => `修复“${node}”`],
  trying: ['Trying repairs on the frames of past runs…', '正在用以往运行的画面试验修复方法…'],
  saving: ['Saving…', '正在保存…'],
  frame: ['The screen when the step was missed', '该步骤未被识别时的画面'],
  pick: ['Pick from this frame', '从此画面选取'],
  save: ['Save', '保存'],
  saveAndRun: ['Save and run', '保存并运行'],
  saveAndContinue: ['Save and continue', '保存并继续'],
  changes: [
    (file: string) => `Nothing is changed until you save. A repair is written to ${file}.`,
    (file: string) => `保存之前不会有任何改动。修复将写入 ${file}。`,
  ],
});

export function RepairDialog(): ReactNode {
  const request = useRepairRequest((state) => state.request);
  return request && <Repairs request={request} />;
}

function Repairs({ request: { task, node, run, moment } }: { request: RepairRequest }): ReactNode {
  const { value: offer, error } = useAnswer((signal) =>
    call('repair.propose', { task, node, run }, { signal }),
  );
  const saving = useSubmission();
  const isPaused = useRun((latest) => isPausedIn(latest, run));
  const diagnosis = offer?.diagnosis ?? moment?.diagnoses?.find((each) => each.node === node);
  const frame = offer?.frame ?? moment?.picture;
  const frameUrl = frame && runFileUrl(run, frame);

  return (
    <Dialog title={text.title(node)} width={860} onClose={closeRepairs}>
      <div className="repair">
        {frameUrl && <MissedFrame url={frameUrl} marks={moment?.marks} />}
        <div className="stack grow">
          {diagnosis && <MissStory diagnosis={diagnosis} frameUrl={frameUrl} />}
          {!offer && <Pending doing={text.trying} error={error} />}
          {offer?.advice && <p className="repair-card">{offer.advice}</p>}
          {offer?.repairs.map((repair, index) => (
            <RepairCard
              key={repair.kind}
              repair={repair}
              isBest={index === 0 && repair.doubts.length === 0}
              isPaused={isPaused}
              isBusy={saving.isBusy}
              onSave={(goesOn) => saving.submit(() => saveRepair(offer, repair, goesOn))}
            />
          ))}
          {saving.isBusy || saving.error ? (
            <Pending doing={text.saving} error={saving.error} />
          ) : (
            <FileNote offer={offer} />
          )}
        </div>
      </div>
    </Dialog>
  );
}

function FileNote({ offer }: { offer: RepairOffer | undefined }): ReactNode {
  const files = [...new Set(offer?.repairs.map(({ file }) => file))];
  return files.length > 0 && <p className="soft">{text.changes(files.join(' / '))}</p>;
}

function MissedFrame({ url, marks }: { url: string; marks: Mark[] | undefined }): ReactNode {
  const [size, setSize] = useState<Size>();
  return (
    <div className="stack repair-frame">
      <div>
        <img
          src={url}
          alt={text.frame}
          onLoad={({ currentTarget: { naturalWidth: width, naturalHeight: height } }) =>
            setSize({ width, height })
          }
        />
        {size && (
          <svg viewBox={`0 0 ${size.width} ${size.height}`} aria-hidden>
            <MarkBoxes marks={marks} />
          </svg>
        )}
      </div>
      <Button icon={Crop} onClick={() => attempt(pickFromFrame(url))}>
        {text.pick}
      </Button>
    </div>
  );
}

interface CardProps {
  repair: Repair;
  isBest: boolean;
  /** The run that missed is standing there now. */
  isPaused: boolean;
  isBusy: boolean;
  onSave: (goesOn: boolean) => void;
}

function RepairCard({
  repair: { summary, proof, doubts, trials },
  isBest,
  isPaused,
  isBusy,
  onSave,
}: CardProps): ReactNode {
  const isTaken = useIsRunning() && !isPaused;
  const hasDevice = useDevice(({ id }) => id !== null);
  const hitsAll = trials.every(({ hit }) => hit);
  return (
    <section className="stack repair-card" aria-label={summary}>
      <div className="row">
        <h3 className="grow">{summary}</h3>
        <Button disabled={isBusy} onClick={() => onSave(false)}>
          {text.save}
        </Button>
        <Button
          kind={isBest ? 'primary' : 'plain'}
          icon={Play}
          disabled={isBusy || isTaken || !hasDevice}
          onClick={() => onSave(true)}
        >
          {isPaused ? text.saveAndContinue : text.saveAndRun}
        </Button>
      </div>
      <p className="row">
        {hitsAll ? (
          <CircleCheck className="run-tone-good" aria-hidden />
        ) : (
          <CircleMinus className="soft" aria-hidden />
        )}
        {proof}
      </p>
      {doubts.map((doubt) => (
        <p key={doubt} className="row tone-warning">
          <TriangleAlert aria-hidden />
          {doubt}
        </p>
      ))}
      <TrialStrip trials={trials} />
    </section>
  );
}
