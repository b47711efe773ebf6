import { useEffect } from 'react';
import { isSimulator } from '../devices/simulator-id.ts';
import type { ListedPhone } from '../devices/use-listing.ts';
import { useDevice } from '../state/device.ts';
import { keepTile, useWall } from './wall-state.ts';

export interface TileDevice {
  id: string;
  /** Absent for a simulator, and for a phone that has gone. */
  listed?: ListedPhone;
  /** Whether a run could be started on it, as far as adb tells. */
  isReady: boolean;
}

/** The devices on the wall: those that adb lists, and then the others in use. */
export function useTiles(phones: ListedPhone[]): TileDevice[] {
  const kept = useWall((wall) => wall.kept);
  const mirrored = useDevice(({ id }) => id);
  useEffect(() => {
    if (isSimulator(mirrored)) keepTile(mirrored);
  }, [mirrored]);

  const unlisted = kept.filter((id) => phones.every(({ device_id }) => device_id !== id));
  return [
    ...phones.map((listed) => ({ id: listed.device_id, listed, isReady: listed.advice === null })),
    ...unlisted.map((id) => ({ id, isReady: isSimulator(id) })),
  ];
}
