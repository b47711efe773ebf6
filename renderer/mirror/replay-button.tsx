import { Clapperboard } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { toast } from 'sonner';
import { type Departure, departureOf } from '../../core/model/gesture.ts';
import { call } from '../backend/client.ts';
import { NameDialog } from '../library/name-dialog.tsx';
import { useAction } from '../state/actions.ts';
import { useEditor } from '../state/editor.ts';
import { ActionButton } from '../ui/action-button.tsx';
import { attempt } from '../ui/attempt.ts';
import { messages } from '../ui/messages.ts';
import type { Shot } from './picture/shot.ts';
import { useRecording } from './recording/recorder.ts';

const text = messages({
  title: ['Save the recording as a replay', '将录制保存为回放'],
  save: ['Save', '保存'],
  hint: [
    'The simulator plays it, so tasks can be tested with no phone. It waits for each tap, but cannot check swipes, keys or text.',
    '模拟器可播放回放，无需手机即可测试任务。它会等待每次点击，但无法校验滑动、按键或输入。',
  ],
  saved: ['The replay is saved', '回放已保存'],
  copy: ['Copy --device', '复制 --device'],
});

const TOAST_MS = 15_000;

async function saveReplay(name: string): Promise<void> {
  const { steps, end } = useRecording.getState();
  const { replay_id } = await call('replay.begin', { name });
  const add = (shot: Shot, departure?: Departure): Promise<unknown> =>
    shot.ask((picture_id) => call('replay.add', { replay_id, picture_id, ...departure }));
  for (const { picture, gesture } of steps) await add(picture, departureOf(gesture));
  if (end) await add(end);

  const { path } = await call('replay.finish', { replay_id });
  const copy = (): void => attempt(navigator.clipboard.writeText(`--device "sim:replay=${path}"`));
  const action = { label: text.copy, onClick: copy };
  const inProject = path.split(/[\\/]/).slice(-3).join('/');
  toast.success(text.saved, { description: inProject, action, duration: TOAST_MS });
}

/** It shows once a recording has been stopped, and all its steps are in. */
export function ReplayButton(): ReactNode {
  const task = useEditor(({ name }) => name);
  const canSave = useRecording(
    ({ end, pending, steps }) => end !== undefined && pending === 0 && steps.length > 0,
  );
  const [isAsking, setAsking] = useState(false);
  const action = useAction({
    id: 'mirror.save-replay',
    label: text.title,
    icon: Clapperboard,
    disabled: !canSave,
    run: () => setAsking(true),
  });
  return (
    <>
      {canSave && <ActionButton action={action} />}
      {isAsking && (
        <NameDialog
          title={text.title}
          verb={text.save}
          initial={task ?? ''}
          hint={text.hint}
          onSubmit={saveReplay}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
