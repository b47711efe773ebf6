import { ChevronLeft, House } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Action, useAction } from '../state/actions.ts';
import { useDevice } from '../state/device.ts';
import { isOnDevice, isPlaying, useRun } from '../state/run.ts';
import { ActionButton } from '../ui/action-button.tsx';
import { attempt } from '../ui/attempt.ts';
import { Button } from '../ui/button.tsx';
import { messages } from '../ui/messages.ts';
import { isPlayingOn, useWall } from '../wall/wall-state.ts';
import { type StandIn, useMirror } from './mirror-state.ts';
import { MonitorButton } from './monitor-button.tsx';
import { endPick, usePick } from './picking/picks.ts';
import { goLive, scrubTo } from './picture/stand-in.ts';
import { useRecording } from './recording/recorder.ts';
import { ReplayButton } from './replay-button.tsx';
import { send } from './touch/hand.ts';
import { KEYCODE } from './touch/keycodes.ts';

const text = messages({
  back: ['Press Back', '按返回键'],
  home: ['Press Home', '按主屏幕键'],
  touch: ['Play here. Pick (F8) draws a step.', '在此操作。选取 (F8) 可绘制步骤。'],
  pick: ['Drag a box or click, then Enter.', '框选或点击，然后按 Enter。'],
  recording: ['Recording: each touch becomes a step.', '录制中：每次触摸都会成为一个步骤。'],
  recordingBoth: ['Play here or on the phone.', '可在此处或手机上操作。'],
  running: ['A run has the phone.', '运行正在使用手机。'],
  adding: [
    (count: number) => (count === 1 ? 'Adding a step…' : `Adding ${count} steps…`),
    (count: number) => `正在添加 ${count} 个步骤…`,
  ],
  scrub: ['The last seconds', '最近几秒'],
  ago: [(seconds: string) => `${seconds} s back`, (seconds: string) => `${seconds} 秒前`],
  live: ['Go live', '回到实时'],
});

export function MirrorFooter(): ReactNode {
  const standIn = useMirror((mirror) => mirror.standIn);
  return (
    <div className="toolbar mirror-footer">
      {standIn ? <StandInControls standIn={standIn} /> : <PhoneControls />}
    </div>
  );
}

function useIsDeviceInRun(): boolean {
  const id = useDevice((device) => device.id);
  const isInShownRun = useRun((run) => isPlaying(run) && isOnDevice(run, id));
  return useWall((wall) => isPlayingOn(wall, id)) || isInShownRun;
}

function PhoneControls(): ReactNode {
  const mode = useMirror((mirror) => mirror.mode);
  const isRunning = useIsDeviceInRun();
  const isLive = useDevice(({ status }) => status === 'live');
  const { isOn, hearsPhone, pending } = useRecording();
  const adding = usePick((picks) => picks.adding) + pending;

  const key = (name: 'back' | 'home'): Action => ({
    id: `mirror.${name}`,
    label: text[name],
    icon: name === 'back' ? ChevronLeft : House,
    disabled: !isLive || isRunning,
    run: () => send({ kind: 'key', keycode: KEYCODE[name] }),
  });
  const back = useAction(key('back'));
  const home = useAction(key('home'));

  function hint(): string {
    if (adding > 0) return text.adding(adding);
    if (isRunning) return text.running;
    if (!isLive) return '';
    if (!isOn || mode !== 'touch') return text[mode];
    return hearsPhone ? text.recordingBoth : text.recording;
  }
  return (
    <>
      <ActionButton action={back} />
      <ActionButton action={home} />
      <p className="soft grow truncate" aria-live="polite">
        {hint()}
      </p>
      <ReplayButton />
      <MonitorButton />
    </>
  );
}

function StandInControls({ standIn }: { standIn: StandIn }): ReactNode {
  function leave(): void {
    endPick();
    goLive();
  }
  return (
    <>
      {standIn.kind === 'file' ? (
        <p className="grow truncate">{standIn.name}</p>
      ) : (
        <Scrubber {...standIn} />
      )}
      <Button onClick={leave}>{text.live}</Button>
    </>
  );
}

function Scrubber({ moments, index }: Extract<StandIn, { kind: 'frozen' }>): ReactNode {
  const agoMs = (moments.at(-1)?.at ?? 0) - (moments[index]?.at ?? 0);
  const ago = text.ago((agoMs / 1000).toFixed(1));
  return (
    <>
      <input
        className="grow"
        type="range"
        aria-label={text.scrub}
        aria-valuetext={ago}
        min={0}
        max={Math.max(moments.length - 1, 0)}
        value={index}
        disabled={moments.length < 2}
        onChange={({ currentTarget }) => {
          endPick();
          attempt(scrubTo(currentTarget.valueAsNumber));
        }}
      />
      <span className="soft mirror-ago">{ago}</span>
    </>
  );
}
