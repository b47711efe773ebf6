import './mirror.css';
import { Circle, Square } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useAction } from '../state/actions.ts';
import { useDevice } from '../state/device.ts';
import { isRecipe, useEditor } from '../state/editor.ts';
import { useIsRunning } from '../state/run.ts';
import { Button } from '../ui/button.tsx';
import { messages } from '../ui/messages.ts';
import { useMirror } from './mirror-state.ts';
import { startRecording, stopRecording, useRecording } from './recording/recorder.ts';

const text = messages({
  record: ['Record', '录制'],
  start: [
    'Record steps by playing in the mirror or on the phone',
    '在镜像中或手机上操作以录制步骤',
  ],
  stop: ['Stop recording', '停止录制'],
});

export function RecordButton(): ReactNode {
  const isOn = useRecording((recording) => recording.isOn);
  const task = useEditor(({ name }) => name);
  const canAdd = useEditor((editor) => editor.name !== null && !isRecipe(editor));
  const device = useDevice(({ id }) => id);
  const canPlay = useMirror(({ size, trouble }) => size !== null && trouble === null);
  const isRunning = useIsRunning();
  useEffect(() => stopRecording, [task, device, isRunning]);

  const { label, icon, shortcut, disabled, run } = useAction({
    id: 'mirror.record',
    label: isOn ? text.stop : text.start,
    icon: isOn ? Square : Circle,
    shortcut: 'F7',
    whileTyping: true,
    disabled: !isOn && (!canAdd || device === null || !canPlay || isRunning),
    run: isOn ? stopRecording : startRecording,
  });
  return (
    <Button
      className="record-button"
      icon={icon}
      title={`${label} (${shortcut})`}
      aria-pressed={isOn}
      disabled={disabled}
      onClick={() => run()}
    >
      {text.record}
    </Button>
  );
}
