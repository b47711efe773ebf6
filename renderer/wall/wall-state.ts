import { toast } from 'sonner';
import { create } from 'zustand';
import type { DeviceActivity } from '../../core/commands/wall/device-activity.ts';
import { call, watch } from '../backend/client.ts';
import { useEditor } from '../state/editor.ts';
import { saveTask } from '../state/task-files.ts';

/** All by device id. */
export interface WallState {
  activities: ReadonlyMap<string, DeviceActivity>;
  /** Those that have a tile whether or not adb lists them: simulators, and phones lost in a run. */
  kept: string[];
  /** A device is ticked until the user says otherwise. */
  unticked: string[];
}

export const useWall = create<WallState>(() => ({ activities: new Map(), kept: [], unticked: [] }));

export function isBusy(activity: DeviceActivity | undefined): boolean {
  return activity !== undefined && activity.state !== 'ended';
}

/** Whether any run has the device, also one other than the timeline's. In a pause it is the user's. */
export function isPlayingOn({ activities }: WallState, device: string | null): boolean {
  return device !== null && activities.get(device)?.state === 'running';
}

export function useBusyCount(): number {
  return useWall(({ activities }) => [...activities.values()].filter(isBusy).length);
}

export function useStepOfSuiteOn(serial: string): string | null | undefined {
  const isIt = (activity: DeviceActivity): boolean =>
    isBusy(activity) && activity.suite !== null && activity.serial === serial;
  return useWall(({ activities }) => [...activities.values()].find(isIt)?.step);
}

export function keepTile(id: string): void {
  const { kept } = useWall.getState();
  if (!kept.includes(id)) useWall.setState({ kept: [...kept, id] });
}

export function removeTile(id: string): void {
  useWall.setState(({ kept }) => ({ kept: kept.filter((each) => each !== id) }));
}

export function tick(id: string, isTicked: boolean): void {
  const others = useWall.getState().unticked.filter((each) => each !== id);
  useWall.setState({ unticked: isTicked ? others : [...others, id] });
}

/** Saves the open task, and runs it on each of the devices that can be had. */
export async function startTaskOnEach(devices: string[]): Promise<void> {
  const { name } = useEditor.getState();
  if (name === null || !(await saveTask())) return;
  const { refusals } = await call('wall.start', { task: name, devices });
  for (const { message } of refusals) toast.error(message);
}

export async function stopDevices(devices: string[]): Promise<void> {
  await call('wall.stop', { devices });
}

export function followWall(): void {
  watch('wall.watch', {}, (update) => {
    const activities = new Map(update.isWhole ? [] : useWall.getState().activities);
    for (const activity of update.activities) {
      activities.set(activity.device_id, activity);
      if (isBusy(activity)) keepTile(activity.device_id);
    }
    useWall.setState({ activities });
  });
}
