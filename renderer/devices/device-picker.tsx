import './devices.css';
import {
  ChevronDown,
  Circle,
  CircleDashed,
  LoaderCircle,
  Smartphone,
  Stethoscope,
  TriangleAlert,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { DoctorDialog } from '../doctor/doctor-dialog.tsx';
import { useAction } from '../state/actions.ts';
import { chooseDevice, useDevice } from '../state/device.ts';
import { useIsRunning } from '../state/run.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { messages } from '../ui/messages.ts';
import { Phones } from './phones.tsx';
import { SimulatedPhone } from './simulated-phone.tsx';
import { isSimulator } from './simulator-id.ts';

const text = messages({
  choose: ['Choose a device', '选择设备'],
  device: [(name: string) => `Device: ${name}`, (name: string) => `设备：${name}`],
  doctor: ['Doctor: check the chosen device', '诊断：检查所选设备'],
  simulator: ['Simulated phone', '模拟手机'],
  none: ['No device', '无设备'],
  connecting: ['Connecting', '连接中'],
  live: ['Live', '已连接'],
  problem: ['Not ready', '未就绪'],
  running: ['Stop the run to change the device', '停止运行后才能更换设备'],
});

const STATUS_ICONS = {
  none: CircleDashed,
  connecting: LoaderCircle,
  live: Circle,
  problem: TriangleAlert,
};

export function DevicePicker(): ReactNode {
  const id = useDevice((device) => device.id);
  const isRunning = useIsRunning();
  const [dialog, setDialog] = useState<'choose' | 'doctor' | null>(null);
  const close = (): void => setDialog(null);
  const action = useAction({
    id: 'device.choose',
    label: `${text.choose}…`,
    icon: Smartphone,
    disabled: isRunning,
    run: () => setDialog('choose'),
  });
  const doctor = useAction({
    id: 'device.doctor',
    label: text.doctor,
    icon: Stethoscope,
    run: () => setDialog('doctor'),
  });

  const choose = (chosen: string): void => {
    chooseDevice(chosen);
    close();
  };
  const name = isSimulator(id) ? text.simulator : id;
  return (
    <>
      {id !== null && <Status />}
      <Button
        icon={Smartphone}
        aria-label={name === null ? undefined : text.device(name)}
        aria-haspopup="dialog"
        title={isRunning ? text.running : (id ?? undefined)}
        disabled={action.disabled}
        onClick={action.run}
      >
        <span className="truncate device-name">{name ?? text.choose}</span>
        <ChevronDown aria-hidden />
      </Button>
      {dialog === 'doctor' && <DoctorDialog deviceId={id} onClose={close} />}
      {dialog === 'choose' && (
        <Dialog title={text.choose} width={800} onClose={close}>
          <div className="device-columns">
            <Phones current={id} onChoose={choose}>
              <Button className="device-doctor" icon={doctor.icon} onClick={doctor.run}>
                {doctor.label}
              </Button>
            </Phones>
            <SimulatedPhone current={id} onChoose={choose} />
          </div>
        </Dialog>
      )}
    </>
  );
}

/** Apart from the picker, because the frame rate changes every second. */
function Status(): ReactNode {
  const { status, problem, fps } = useDevice();
  const Icon = STATUS_ICONS[status];
  // A phone sends no frames while its screen is still, and "0 fps" would look like a fault.
  const showsRate = status === 'live' && Math.round(fps) > 0;
  return (
    <span className={`row device-status ${status}`} title={problem ?? undefined}>
      <Icon aria-hidden />
      {showsRate ? `${Math.round(fps)} fps` : text[status]}
    </span>
  );
}
