import { toast } from 'sonner';
import type { MirrorUpdate } from '../../../core/commands/live/mirror-update.ts';
import { watch } from '../../backend/client.ts';
import { useDevice } from '../../state/device.ts';
import { attempt } from '../../ui/attempt.ts';
import { type MirrorState, useMirror } from '../mirror-state.ts';
import { History } from './history.ts';
import { LiveDecoder } from './live-decoder.ts';
import { type Picture, pictureOfFile } from './picture.ts';
import { viewer } from './viewer.ts';

/** Tried in turn, and then still frames. A hardware decoder may hold a still screen's last frame back. */
const DECODERS: HardwareAcceleration[] = ['prefer-software', 'no-preference'];
const RETRY_MS = 300;

export const history = new History();

/** Shows a device in the viewer, and publishes its state. Returns a function that ends it. */
export function connect(deviceId: string): () => void {
  let decoders = 'VideoDecoder' in window ? DECODERS : [];
  let isEnded = false;
  let retry: ReturnType<typeof setTimeout> | undefined;
  let stop = start();

  function start(): () => void {
    const [acceleration] = decoders;
    let hasWorked = false;
    const show = (picture: Picture): void => {
      hasWorked = true;
      if (isEnded) picture.image.close();
      else viewer.showLive(picture);
    };
    const restart = (): void => {
      stop();
      // The browser takes an idle decoder away from a hidden tab, which is no fault of its kind.
      if (!hasWorked) decoders = decoders.slice(1);
      retry = setTimeout(() => (stop = start()), RETRY_MS);
    };
    const decoder = acceleration && new LiveDecoder(acceleration, show, restart);

    const receive = (update: MirrorUpdate): void => {
      if (update.kind === 'video' && acceleration) {
        history.addVideo(update, acceleration);
        decoder?.push(update);
      } else if (update.kind === 'still') {
        const file = new Blob([new Uint8Array(update.png)], { type: 'image/png' });
        history.addStill(file);
        attempt(pictureOfFile(file).then(show));
      } else if (update.kind === 'state') {
        const { state, message } = update;
        publish(state === 'live' ? null : { state, message });
      } else if (update.kind === 'notice') {
        toast.warning(update.message, { id: 'mirror-notice' });
      }
    };
    const input = { device_id: deviceId, video: decoder !== undefined };
    const cancel = watch('mirror.watch', input, receive, ({ message }) =>
      publish({ state: 'lost', message }),
    );
    return () => {
      cancel();
      decoder?.close();
    };
  }

  const stopCounting = countFrames();
  return () => {
    isEnded = true;
    clearTimeout(retry);
    stop();
    stopCounting();
    viewer.clear();
    history.clear();
    useMirror.setState({ trouble: null });
  };
}

function publish(trouble: MirrorState['trouble']): void {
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
