import { useDevice } from '../../state/device.ts';
import { useMirror } from '../mirror-state.ts';
import { viewer } from './viewer.ts';

type Source = { picture_id: string } | { device_id: string | undefined };

/** Asks the host about what the mirror shows: the picture that stands in, or else the device. */
export function askAboutShown<Answer>(ask: (source: Source) => Promise<Answer>): Promise<Answer> {
  const shot = useMirror.getState().standIn ? viewer.shot() : undefined;
  if (shot) return shot.ask((picture_id) => ask({ picture_id }));
  return ask({ device_id: useDevice.getState().id ?? undefined });
}
