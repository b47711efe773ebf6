import type { DeviceState, MirrorUpdate } from '../../../core/commands/live/mirror-update.ts';
import type { InputOf } from '../../../core/commands/table.ts';
import { watch } from '../../backend/client.ts';
import { attempt } from '../../ui/attempt.ts';
import type { History } from './history.ts';
import { LiveDecoder } from './live-decoder.ts';
import { type Picture, pictureOfFile } from './picture.ts';

/** Tried in turn, and then still frames. A hardware decoder may hold a still screen's last frame back. */
const DECODERS: HardwareAcceleration[] = ['prefer-software', 'no-preference'];
const RETRY_MS = 300;

export interface Trouble {
  state: Exclude<DeviceState, 'live'>;
  message: string;
}

export interface ScreenFollower {
  /** It must close the picture's image. */
  onPicture: (picture: Picture) => void;
  /** With null once the device is live. */
  onTrouble: (trouble: Trouble | null) => void;
  onNotice?: (message: string) => void;
  history?: History;
}

/** Decodes a device's screen in the best way that this browser has. Returns a function that ends it. */
export function followScreen(
  source: Omit<InputOf<'mirror.watch'>, 'video'>,
  { onPicture, onTrouble, onNotice, history }: ScreenFollower,
): () => void {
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
      else onPicture(picture);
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
        history?.addVideo(update, acceleration);
        decoder?.push(update);
      } else if (update.kind === 'still') {
        const file = new Blob([new Uint8Array(update.png)], { type: 'image/png' });
        history?.addStill(file);
        attempt(pictureOfFile(file).then(show));
      } else if (update.kind === 'state') {
        const { state, message } = update;
        onTrouble(state === 'live' ? null : { state, message });
      } else if (update.kind === 'notice') {
        onNotice?.(update.message);
      }
    };
    const input = { ...source, video: decoder !== undefined };
    const cancel = watch('mirror.watch', input, receive, ({ message }) =>
      onTrouble({ state: 'lost', message }),
    );
    return () => {
      cancel();
      decoder?.close();
    };
  }

  return () => {
    isEnded = true;
    clearTimeout(retry);
    stop();
  };
}
