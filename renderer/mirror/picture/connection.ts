import { toast } from 'sonner';
import { useDevice } from '../../state/device.ts';
import { useMirror } from '../mirror-state.ts';
import { followScreen, type Trouble } from './follow-screen.ts';
import { History } from './history.ts';
import { viewer } from './viewer.ts';

export const history = new History();

/** Shows a device in the viewer, and publishes its state. Returns a function that ends it. */
export function connect(deviceId: string): () => void {
  const stop = followScreen(
    { device_id: deviceId },
    {
      onPicture: (picture) => viewer.showLive(picture),
      onTrouble: publish,
      onNotice: (message) => toast.warning(message, { id: 'mirror-notice' }),
      history,
    },
  );
  const stopCounting = countFrames();
  return () => {
    stop();
    stopCounting();
    viewer.clear();
    history.clear();
    useMirror.setState({ trouble: null });
  };
}

function publish(trouble: Trouble | null): void {
  useMirror.setState({ trouble });
  useDevice.setState({ status: trouble ? 'problem' : 'live', problem: trouble?.message ?? null });
}

function countFrames(): () => void {
  let before = viewer.drawn;
  const timer = setInterval(() => {
    const { size, standIn } = useMirror.getState();
    useDevice.setState({ fps: viewer.drawn - before, ...(!standIn && { size }) });
    before = viewer.drawn;
  }, 1000);
  return () => clearInterval(timer);
}
