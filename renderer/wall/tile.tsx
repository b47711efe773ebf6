import { Square, TriangleAlert, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { remedyFor } from '../devices/phones.tsx';
import { isSimulator, serialOfSimulator } from '../devices/simulator-id.ts';
import type { Trouble } from '../mirror/picture/follow-screen.ts';
import { chooseDevice, useDevice } from '../state/device.ts';
import { attempt } from '../ui/attempt.ts';
import { IconButton } from '../ui/button.tsx';
import { messages } from '../ui/messages.ts';
import { TileActivity } from './tile-activity.tsx';
import { TilePicture } from './tile-picture.tsx';
import type { TileDevice } from './use-tiles.ts';
import { isBusy, removeTile, stopDevices, tick, useWall } from './wall-state.ts';

const text = messages({
  simulator: ['Simulated phone', '模拟手机'],
  phone: ['Phone', '手机'],
  use: [(name: string) => `Run on ${name}`, (name: string) => `在 ${name} 上运行`],
  mirror: [
    (name: string) => `Show ${name} in the mirror`,
    (name: string) => `在镜像中显示 ${name}`,
  ],
  connecting: ['Connecting…', '连接中…'],
  mirrored: ['In the mirror', '镜像中'],
  remove: [(name: string) => `Take ${name} off the wall`, (name: string) => `从设备墙移除 ${name}`],
  stop: ['Stop', '停止'],
  stopSuite: ['Stop the suite, on all its devices', '停止套件（所有设备）'],
  gone: [
    'Not connected. Check the cable or the Wi-Fi link.',
    '未连接。请检查数据线或 Wi-Fi 连接。',
  ],
  twin: [(id: string) => `The same phone as ${id}.`, (id: string) => `与 ${id} 是同一台手机。`],
});

interface TileProps {
  device: TileDevice;
  isTicked: boolean;
  /** Whether it can be ticked. */
  isFree: boolean;
}

export function Tile({ device, isTicked, isFree }: TileProps): ReactNode {
  const { id, listed } = device;
  const activity = useWall(({ activities }) => activities.get(id));
  const isMirrored = useDevice((mirrored) => mirrored.id === id);
  const [trouble, setTrouble] = useState<Trouble | null>();

  const serial = serialOf(id);
  const obstacle = obstacleOf(device);
  const problem = obstacle ?? trouble?.message;
  const isConnecting = problem === undefined && trouble === undefined;
  const isRemovable = !listed && !isMirrored && !isBusy(activity);
  return (
    <li className="wall-tile" aria-label={serial} data-is-mirrored={isMirrored}>
      <div className="row wall-tile-head">
        <label className="row grow" title={id}>
          <input
            type="checkbox"
            aria-label={text.use(serial)}
            checked={isTicked}
            disabled={!isFree}
            onChange={({ target }) => tick(id, target.checked)}
          />
          <span className="grow">
            <b className="truncate">{serial}</b>
            <span className="truncate soft">{modelOf(device)}</span>
          </span>
        </label>
        {isBusy(activity) && (
          <IconButton
            className="wall-stop"
            icon={Square}
            label={activity?.suite ? text.stopSuite : text.stop}
            onClick={() => attempt(stopDevices([id]))}
          />
        )}
        {isRemovable && (
          <IconButton icon={X} label={text.remove(serial)} onClick={() => removeTile(id)} />
        )}
      </div>
      <button
        type="button"
        className="wall-screen"
        aria-label={text.mirror(serial)}
        aria-pressed={isMirrored}
        title={text.mirror(serial)}
        onClick={() => chooseDevice(id)}
      >
        {obstacle === undefined && <TilePicture deviceId={id} onTrouble={setTrouble} />}
        {isMirrored && <span className="wall-badge">{text.mirrored}</span>}
      </button>
      {problem !== undefined && (
        <p className="wall-problem" role="status">
          <TriangleAlert className="tone-warning" aria-hidden />
          {problem}
        </p>
      )}
      {isConnecting && <p className="wall-connecting soft">{text.connecting}</p>}
      <TileActivity activity={activity} isReady={problem === undefined && !isConnecting} />
    </li>
  );
}

function serialOf(id: string): string {
  return isSimulator(id) ? serialOfSimulator(id) : id;
}

function modelOf({ id, listed }: TileDevice): string {
  if (isSimulator(id)) return text.simulator;
  return !listed || listed.model === 'unknown' ? text.phone : listed.model.replaceAll('_', ' ');
}

/** Why no picture is asked for, with the remedy. */
function obstacleOf({ listed, isReady }: TileDevice): string | undefined {
  if (!isReady) return listed ? remedyFor(listed.state) : text.gone;
  return listed?.same_as ? text.twin(listed.same_as) : undefined;
}
