import './mirror.css';
import { Smartphone } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { watch } from '../backend/client.ts';
import { useDevice } from '../state/device.ts';
import { usePlayback } from '../state/playback.ts';
import { Playback } from '../timeline/playback.tsx';
import { Empty } from '../ui/empty.tsx';
import { messages } from '../ui/messages.ts';
import { MirrorFooter } from './mirror-footer.tsx';
import { useMirror } from './mirror-state.ts';
import { MirrorToolbar } from './mirror-toolbar.tsx';
import { endPickOnSwitch } from './picking/picks.ts';
import { ProposalCard } from './picking/proposal-card.tsx';
import { connect } from './picture/connection.ts';
import { useRecording } from './recording/recorder.ts';
import { RequestPrompt } from './request-prompt.tsx';
import { Stage } from './stage/stage.tsx';
import { followTrials } from './trial.ts';
import { TroubleNote } from './trouble-note.tsx';

const text = messages({
  noDevice: [
    'Choose a device in the top bar, or open a screenshot.',
    '请在顶栏选择设备，或打开一张截图。',
  ],
  connecting: ['Connecting to the device…', '正在连接设备…'],
});

export function Mirror(): ReactNode {
  const deviceId = useDevice(({ id }) => id);
  const size = useMirror((mirror) => mirror.size);
  const hasTrouble = useMirror(({ trouble }) => trouble !== null);
  const isPicking = useMirror(({ mode }) => mode === 'pick');
  const isRecording = useRecording(({ isOn }) => isOn);
  const isCovered = usePlayback(({ playhead }) => playhead !== null);
  const makesAnchors = isPicking || isRecording;

  useEffect(followTrials, []);
  useEffect(endPickOnSwitch, []);
  useEffect(() => (deviceId === null ? undefined : connect(deviceId)), [deviceId]);
  useEffect(() => {
    if (deviceId === null || !makesAnchors) return undefined;
    // It only saves time. If it fails, the first pick says why.
    const ignore = (): void => {};
    return watch('anchor.prepare', { device_id: deviceId }, ignore, ignore);
  }, [deviceId, makesAnchors]);

  return (
    <div className="pane mirror">
      <div className="pane" inert={isCovered}>
        <MirrorToolbar />
        <div className="mirror-body">
          {size && <Stage size={size} />}
          {!size && !hasTrouble && (
            <Empty icon={Smartphone} hint={deviceId === null ? text.noDevice : text.connecting} />
          )}
          <TroubleNote />
          <RequestPrompt />
          <ProposalCard />
        </div>
        <MirrorFooter />
      </div>
      <Playback />
    </div>
  );
}
