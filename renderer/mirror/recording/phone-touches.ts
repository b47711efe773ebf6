import { toast } from 'sonner';
import type { PhoneTouch } from '../../../core/commands/recording/watch-touches.ts';
import { type Before, REACTION_MS } from '../../../core/model/edit/draft-step.ts';
import { watch } from '../../backend/client.ts';
import { messages } from '../../ui/messages.ts';
import { pictureOfFile } from '../picture/picture.ts';
import { Shot } from '../picture/shot.ts';

const text = messages({
  unheard: ['Only the mirror is being recorded', '目前只录制镜像中的操作'],
});

/** Hears touches on the phone itself. Returns a function that stops. */
export function watchPhone(
  device_id: string,
  onTouch: (touch: PhoneTouch) => void,
  onListening: (isListening: boolean) => void,
): () => void {
  return watch(
    'touch.watch',
    { device_id },
    (update) => (update.kind === 'ready' ? onListening(true) : onTouch(update)),
    ({ message }) => {
      onListening(false);
      toast.warning(text.unheard, { description: message });
    },
  );
}

/** The host sends the pictures, since a window that is covered meanwhile draws none. */
export async function beforePhoneTouch(
  { before, earlier }: PhoneTouch,
  waitedMs: number | undefined,
): Promise<Before<Shot>> {
  // The host knows nothing of input in the mirror, which the screen may have been answering.
  const wasLeftAlone = waitedMs === undefined || waitedMs > REACTION_MS;
  return {
    picture: await shotOf(before),
    earlier: earlier && wasLeftAlone ? await shotOf(earlier) : undefined,
    waitedMs: waitedMs ?? 0,
  };
}

async function shotOf(png: Uint8Array<ArrayBuffer>): Promise<Shot> {
  const picture = await pictureOfFile(new Blob([png], { type: 'image/png' }));
  const shot = new Shot(picture);
  picture.image.close();
  return shot;
}
