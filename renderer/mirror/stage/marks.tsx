import { Check, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { type Box, scaleBox, screenScale, type Size } from '../../../core/model/geometry.ts';
import type { JsonPath } from '../../../core/model/problem.ts';
import {
  isCombination,
  partsOf,
  type Recognition,
  usesRoi,
} from '../../../core/model/task/recognition.ts';
import { useDevice } from '../../state/device.ts';
import { useEditor, useFocusedAnchor } from '../../state/editor.ts';
import { useMirrorRequest } from '../../state/mirror-request.ts';
import { isOnDevice, isPlaying, useRun } from '../../state/run.ts';
import { boxAt } from '../picking/choose-place.ts';
import { type Pick, type Place, usePick } from '../picking/picks.ts';
import { useRecording } from '../recording/recorder.ts';
import { screenOf } from '../task-space.ts';
import { useTrial } from '../trial.ts';
import { RoiHandles } from './roi-handles.tsx';
import { placeAt } from './stage-element.ts';

/** What is drawn over the picture: a pick, or else a run, or else the focused anchor. */
export function Marks({ size, drawing }: { size: Size; drawing: Place | null | false }): ReactNode {
  const pick = usePick((picks) => picks.pick);
  const isRunning = useRun(isPlaying);
  const isRecording = useRecording(({ isOn }) => isOn);

  if (pick) return <PickMarks pick={pick} />;
  if (drawing) return <PlaceMark place={drawing} size={size} />;
  if (isRunning) return <RunMarks size={size} />;
  return isRecording ? null : <AnchorMarks size={size} />;
}

function PlaceMark({ place, size }: { place: Place; size: Size }): ReactNode {
  return <div className={`mark picked ${place.kind}`} style={placeAt(boxAt(place), size)} />;
}

function PickMarks({ pick: { shot, place, proposal, chosen } }: { pick: Pick }): ReactNode {
  const toStyle = useRoiStyle(shot.size);
  const option = proposal?.options[chosen];
  if (!option) return <PlaceMark place={place} size={shot.size} />;
  return (
    <>
      {'roi' in option && <div className="mark roi" style={toStyle(option.roi)} />}
      <PlaceMark place={{ kind: 'box', box: option.bbox }} size={shot.size} />
    </>
  );
}

function AnchorMarks({ size }: { size: Size }): ReactNode {
  const { recognition, pathJson, isEditable } = useFocusedAnchor();
  const isAsked = useMirrorRequest(({ request }) => request !== null);
  const trial = useTrial((state) => state.trial);
  const toStyle = useRoiStyle(size);
  const sighting = trial && 'sighting' in trial ? trial.sighting : undefined;
  const anchorPath = JSON.parse(pathJson) as JsonPath;
  return (
    <>
      {sighting && (
        <ScoreMark {...(sighting.hit ?? sighting.miss)} isHit={!!sighting.hit} size={size} />
      )}
      {roisOf(recognition).map(({ roi, path }) => (
        <div key={String(path)} className="mark roi" style={toStyle(roi)}>
          {isEditable && !isAsked && (
            <RoiHandles roi={roi} path={[...anchorPath, ...path, 'roi']} size={size} />
          )}
        </div>
      ))}
    </>
  );
}

function RunMarks({ size }: { size: Size }): ReactNode {
  const { task, awaited, hit, tap, miss } = useRun(
    useShallow((run) => ({
      task: run.status?.task,
      awaited: run.awaited,
      hit: run.hit,
      tap: run.tap,
      miss: run.miss?.miss,
    })),
  );
  const nodes = useEditor(({ name, view }) => (name === task ? view.nodes : undefined));
  const toStyle = useRoiStyle(size);
  const device = useDevice(({ id }) => id);
  const isOnShow = useRun((run) => isOnDevice(run, device));
  if (!isOnShow) return null;
  const rois = awaited.flatMap((name) => roisOf(nodes?.get(name)?.parsed?.recognition));
  // A hit and a touch fade by animation, which a new key starts again.
  return (
    <>
      {rois.map(({ roi }, index) => (
        <div key={index} className="mark roi" style={toStyle(roi)} />
      ))}
      {miss && <ScoreMark {...miss} isHit={false} size={size} />}
      {hit && (
        <div key={JSON.stringify(hit)} className="fading">
          <ScoreMark {...hit} isHit size={size} />
        </div>
      )}
      {tap && (
        <div
          key={String(tap)}
          className="mark touch fading"
          style={placeAt([...tap, ...tap], size)}
        />
      )}
    </>
  );
}

interface ScoreMarkProps {
  bbox?: Box;
  score: number;
  isHit: boolean;
  size: Size;
}

function ScoreMark({ bbox, score, isHit, size }: ScoreMarkProps): ReactNode {
  if (!bbox) return null;
  const isAtTop = bbox[1] < size.height / 20;
  return (
    <div className={`mark ${isHit ? 'hit' : 'miss'}`} style={placeAt(bbox, size)}>
      <span className={`mark-score ${isAtTop ? 'below' : ''}`}>
        {isHit ? <Check aria-hidden /> : <X aria-hidden />}
        {score.toFixed(2)}
      </span>
    </div>
  );
}

/** Places a box that is in the task's coordinates. */
function useRoiStyle(size: Size): (roi: Box) => ReturnType<typeof placeAt> {
  const screen = useEditor(useShallow(({ view }) => screenOf(view)));
  return (roi) => placeAt(scaleBox(roi, screenScale(screen, size)), size);
}

function roisOf(recognition: Recognition | undefined): { roi: Box; path: JsonPath }[] {
  return (recognition ? partsOf(recognition) : []).flatMap(({ part, path }) =>
    !isCombination(part) && usesRoi(part) && part.roi ? [{ roi: part.roi, path }] : [],
  );
}
