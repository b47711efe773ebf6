import { controlsInFront } from '../../engine/dump-rationing.ts';
import { Look, lookAtStill, type LookSources } from '../../engine/look.ts';
import { parseUiTree } from '../../hierarchy/ui-tree.ts';
import { Vision } from '../../vision/recognizer.ts';
import type { Call } from '../command.ts';
import { withDevice } from '../devices/device-argument.ts';
import { HeldPictures } from './held-pictures.ts';

interface Source extends Pick<LookSources, 'screen'> {
  picture_id?: string;
  device_id?: string;
}

/** One look at a held picture, or else at the live screen, as a run's first look would be. */
export function withLook<T>(
  { picture_id, device_id, screen }: Source,
  call: Call,
  work: (look: Look) => Promise<T>,
): Promise<T> {
  const { workspace, signal } = call;
  const sources = { recognizer: new Vision(workspace.workers, workspace.assets), screen, signal };
  if (picture_id !== undefined) {
    return work(lookAtStill({ frame: workspace.service(HeldPictures).get(picture_id) }, sources));
  }
  return withDevice(call, { device: device_id, needsStream: true }, ({ device, frames }) =>
    work(
      new Look({
        ...sources,
        frame: () => frames.current(signal),
        tree: async () => parseUiTree(await device.ui.dump(signal)),
        ration: () => controlsInFront(device, signal),
        foreground: () => device.apps.foreground(signal),
      }),
    ),
  );
}
