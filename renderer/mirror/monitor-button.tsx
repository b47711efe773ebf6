import { Radar } from 'lucide-react';
import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { create } from 'zustand';
import { call, watch } from '../backend/client.ts';
import { useAction } from '../state/actions.ts';
import { useDevice } from '../state/device.ts';
import { attempt } from '../ui/attempt.ts';
import { IconButton } from '../ui/button.tsx';
import { messages } from '../ui/messages.ts';

const text = messages({
  start: ['Watch for crashes and blank screens between runs', '在运行间隙监视崩溃和黑屏'],
  stop: ['Stop watching for crashes and blank screens', '停止监视崩溃和黑屏'],
  started: [
    'Watching. Play by hand: a crash or a blank screen is filed under Runs, with its video.',
    '正在监视。可手动操作：崩溃或黑屏会连同视频记入“运行记录”。',
  ],
  found: ['The sentinel has filed a finding under Runs', '哨兵已将一项发现记入“运行记录”'],
  gaveUp: ['The monitor has given up', '监视已中止'],
});

/** Nobody reads the frames here, and the findings have their own. */
const FRAMES_KEPT = 10;

/** Whether each device is being watched. */
const useMonitors = create<Record<string, boolean>>(() => ({}));

export function followMonitors(): void {
  watch('monitor.watch', {}, ({ device, status, finding }) => {
    const wasRunning = useMonitors.getState()[device];
    useMonitors.setState({ [device]: status.running });
    if (finding && finding.severity !== 'info')
      toast.warning(text.found, { description: finding.message });
    if (wasRunning && !status.running && status.latched_off !== null)
      toast.error(text.gaveUp, { description: status.latched_off });
  });
}

async function toggle(device_id: string, isOn: boolean): Promise<void> {
  if (isOn) {
    await call('monitor.stop', { device_id });
  } else {
    await call('monitor.start', { device_id, max_frames: FRAMES_KEPT });
    toast(text.started);
  }
}

export function MonitorButton(): ReactNode {
  const device = useDevice(({ id }) => id);
  const isLive = useDevice(({ status }) => status === 'live');
  const isOn = useMonitors((running) => device !== null && running[device] === true);
  const { label, disabled, run } = useAction({
    id: 'mirror.monitor',
    label: isOn ? text.stop : text.start,
    icon: Radar,
    disabled: !isOn && !isLive,
    run() {
      if (device !== null) attempt(toggle(device, isOn));
    },
  });
  return (
    <IconButton
      icon={Radar}
      label={label}
      aria-pressed={isOn}
      disabled={disabled}
      onClick={() => run()}
    />
  );
}
