import './mirror.css';
import { CircleCheck, CircleDashed, CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatBox } from '../../core/model/geometry.ts';
import type { Sighting } from '../../core/model/sighting.ts';
import type { Recognition } from '../../core/model/task/recognition.ts';
import { useEditor, useFocusedAnchor } from '../state/editor.ts';
import { isPlaying, useRun } from '../state/run.ts';
import { messages } from '../ui/messages.ts';
import { wasJustPlayed } from './just-played.ts';
import { useMirror } from './mirror-state.ts';
import { useRecording } from './recording/recorder.ts';
import { useTrial } from './trial.ts';

const text = messages({
  label: ['Live score', '实时得分'],
  hit: ['Matches', '匹配'],
  miss: ['No match', '不匹配'],
  needs: [(least: string) => `, needs ${least}`, (least: string) => `，需要 ${least}`],
  read: [(words: string) => `Read "${words}"`, (words: string) => `读到“${words}”`],
  at: [(box: string) => `At ${box}`, (box: string) => `位于 ${box}`],
  places: [(count: number) => `${count} places match`, (count: number) => `${count} 处匹配`],
  trying: ['Trying it on the picture…', '正在画面上尝试…'],
  noPicture: [
    'Choose a device or open a screenshot, to see the score.',
    '选择设备或打开截图以查看得分。',
  ],
  movedOn: [
    'Added. The game has moved on, so this step no longer shows.',
    '已添加。游戏画面已继续，此步骤不再显示。',
  ],
  resting: ['No live score during a run or a recording.', '运行或录制期间不显示实时得分。'],
});

/** The focused anchor's score on the mirror's picture, also when it misses. */
export function LiveScore(): ReactNode {
  const { recognition } = useFocusedAnchor();
  const trial = useTrial((state) => state.trial);
  const hasPicture = useMirror(({ size, standIn, trouble }) => size && (standIn || !trouble));
  const isRecording = useRecording(({ isOn }) => isOn);
  const isRunning = useRun(isPlaying);
  const isLive = useMirror(({ standIn }) => standIn === null);
  const mayHaveMovedOn = useEditor(wasJustPlayed) && isLive;
  if (!recognition || recognition.type === 'always') return null;

  if (trial && 'sighting' in trial) {
    if (mayHaveMovedOn && !trial.sighting.hit) return <NoScore why={text.movedOn} />;
    return <Score {...trial} recognition={recognition} />;
  }
  const waiting = isRunning || isRecording ? text.resting : text.trying;
  return <NoScore why={trial?.error ?? (hasPicture ? waiting : text.noPicture)} />;
}

function NoScore({ why }: { why: string }): ReactNode {
  return (
    <div className="live-score" role="group" aria-label={text.label}>
      <CircleDashed aria-hidden />
      <p className="soft">{why}</p>
    </div>
  );
}

interface ScoreProps {
  sighting: Sighting;
  recognition: Recognition;
}

function Score({ sighting, recognition }: ScoreProps): ReactNode {
  const { score } = sighting.hit ?? sighting.miss;
  const hasLeast = 'threshold' in recognition && recognition.type !== 'blank_screen';
  const Icon = sighting.hit ? CircleCheck : CircleX;
  return (
    <div
      className={`live-score ${sighting.hit ? 'hit' : 'miss'}`}
      role="group"
      aria-label={text.label}
    >
      <Icon aria-hidden />
      <div className="grow">
        <p>
          <strong>{sighting.hit ? text.hit : text.miss}</strong> {score.toFixed(2)}
          {hasLeast && text.needs(recognition.threshold.toFixed(2))}
        </p>
        <p className="detail" title={detailOf(sighting)}>
          {detailOf(sighting)}
        </p>
      </div>
    </div>
  );
}

function detailOf(sighting: Sighting): string {
  if (!sighting.hit) return sighting.miss.reason;
  const { channel, sub_channel = channel, bbox, text: words } = sighting.hit;
  const details = [
    ['ocr', 'ui_text'].includes(sub_channel) && text.read(words),
    sighting.all.length > 1 && text.places(sighting.all.length),
    bbox && text.at(formatBox(bbox)),
  ];
  return details.filter(Boolean).join('\n');
}
