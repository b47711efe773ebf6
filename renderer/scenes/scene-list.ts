import { toast } from 'sonner';
import { create } from 'zustand';
import type { OutputOf } from '../../core/commands/table.ts';
import { call } from '../backend/client.ts';
import { useDevice } from '../state/device.ts';
import { messages } from '../ui/messages.ts';

const text = messages({
  tooAlike: [
    (other: string) => `This screen also looks like “${other}”. Where both fit, it is unknown.`,
    (other: string) => `此画面也像“${other}”。两者都符合时将视为未知。`,
  ],
});

export const useSceneList = create<Partial<OutputOf<'scene.list'>>>(() => ({}));

export async function refreshScenes(): Promise<void> {
  useSceneList.setState(await call('scene.list', {}));
}

/** Saves the chosen device's screen as an example. */
export async function teachScene(label: string): Promise<void> {
  const device_id = useDevice.getState().id ?? undefined;
  const { was } = await call('scene.teach', { label, device_id });
  if (was !== 'unknown' && was !== label) toast.warning(text.tooAlike(was));
  await refreshScenes();
}

export async function forgetExample(label: string, example: string): Promise<void> {
  await call('scene.forget', { label, example });
  await refreshScenes();
}
