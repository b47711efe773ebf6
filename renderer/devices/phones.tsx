import { Check, MonitorSmartphone, TriangleAlert, Unplug, Usb, Wifi } from 'lucide-react';
import { type PropsWithChildren, type ReactNode, useId } from 'react';
import { call } from '../backend/client.ts';
import { attempt } from '../ui/attempt.ts';
import { IconButton } from '../ui/button.tsx';
import { messages } from '../ui/messages.ts';
import { GetAdb } from './get-adb.tsx';
import { UsbHelp } from './usb-help.tsx';
import { type ListedPhone, useListing } from './use-listing.ts';
import { Wireless } from './wireless.tsx';

const text = messages({
  title: ['Phones and emulators', '手机与模拟器'],
  looking: ['Looking for devices…', '正在查找设备…'],
  none: [
    'No phone is in sight. One shows here as soon as it is plugged in.',
    '未发现手机。插入后会立即显示在这里。',
  ],
  ready: ['Ready', '就绪'],
  disconnect: [(id: string) => `Disconnect ${id}`, (id: string) => `断开 ${id}`],
  switchToWifi: [
    (id: string) => `Connect ${id} over Wi-Fi too`,
    (id: string) => `同时通过 Wi-Fi 连接 ${id}`,
  ],
  unauthorized: [
    'Not authorised. Unlock it and accept the USB debugging prompt.',
    '未授权。请解锁手机并允许 USB 调试。',
  ],
  offline: [
    'Offline. Unplug it and plug it in again, or connect to it again.',
    '离线。请重新插拔，或重新连接。',
  ],
  forbidden: [
    'This user may not open it. Add a udev rule for it, or join the plugdev group.',
    '当前用户无权访问。请添加 udev 规则，或加入 plugdev 组。',
  ],
  otherMode: [
    (state: string) => `In ${state} mode. Restart it into Android.`,
    (state: string) => `处于 ${state} 模式。请重启进入 Android。`,
  ],
});

const ICONS = { physical: Usb, wireless: Wifi, emulator: MonitorSmartphone };

interface PhonesProps {
  current: string | null;
  onChoose: (id: string) => void;
}

export function Phones({ children, ...props }: PropsWithChildren<PhonesProps>): ReactNode {
  const titleId = useId();
  const listing = useListing();

  const isEmpty = listing?.devices.length === 0;
  return (
    <section className="stack" aria-labelledby={titleId}>
      <h3 id={titleId}>{text.title}</h3>
      <div className="phones" aria-live="polite">
        {!listing && <p className="soft">{text.looking}</p>}
        {isEmpty && !listing.problem && <p className="soft">{text.none}</p>}
        {listing?.devices.map((device) => (
          <Phone key={device.device_id} device={device} {...props} />
        ))}
        {listing?.unreachable?.map((reason) => (
          <p key={reason} className="soft">
            {reason}
          </p>
        ))}
        {listing?.problem && <GetAdb problem={listing.problem} />}
      </div>
      <UsbHelp isOpen={isEmpty && !listing.problem} />
      {listing && !listing.problem && <Wireless />}
      {children}
    </section>
  );
}

interface PhoneProps extends PhonesProps {
  device: ListedPhone;
}

/** One that is not ready can be chosen too: the mirror waits for it. */
function Phone({ device, current, onChoose }: PhoneProps): ReactNode {
  const { device_id: id, model, type, state, advice } = device;
  const Icon = ICONS[type];
  return (
    <div className="row">
      <button
        type="button"
        className="list-item phone grow"
        aria-current={id === current}
        onClick={() => onChoose(id)}
      >
        <Icon aria-hidden />
        <span className="grow">
          <span className="truncate">
            {model !== 'unknown' && <b>{model.replaceAll('_', ' ')} </b>}
            {id}
          </span>
          <span className={`row phone-state ${advice ? 'tone-warning' : 'soft'}`}>
            {advice ? <TriangleAlert aria-hidden /> : <Check aria-hidden />}
            {advice ? remedyFor(state) : text.ready}
          </span>
        </span>
      </button>
      {type === 'physical' && !advice && (
        <IconButton
          icon={Wifi}
          label={text.switchToWifi(id)}
          onClick={() => attempt(switchToWifi(id))}
        />
      )}
      {/:\d+$/.test(id) && (
        <IconButton
          icon={Unplug}
          label={text.disconnect(id)}
          onClick={() => attempt(disconnect(id))}
        />
      )}
    </div>
  );
}

async function switchToWifi(device_id: string): Promise<void> {
  const { ok, message } = await call('device.tcpip', { device_id, connect: true });
  if (!ok) throw new Error(message);
}

async function disconnect(address: string): Promise<void> {
  const { ok, message } = await call('device.disconnect', { address });
  if (!ok) throw new Error(message);
}

/** The backend's advice is in English only. */
export function remedyFor(state: string): string {
  if (state === 'unauthorized' || state === 'authorizing') return text.unauthorized;
  if (state === 'offline' || state === 'connecting') return text.offline;
  return state === 'no permissions' ? text.forbidden : text.otherMode(state);
}
