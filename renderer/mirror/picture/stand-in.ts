import { LIMITS, MEGABYTE } from '../../../core/base/limits.ts';
import { messages } from '../../ui/messages.ts';
import { useMirror } from '../mirror-state.ts';
import { history } from './connection.ts';
import { pictureOfFile } from './picture.ts';
import { viewer } from './viewer.ts';

const text = messages({
  unreadable: [
    (name: string) => `${name} is not a PNG, JPEG, WebP or BMP image. Choose a screenshot.`,
    (name: string) => `${name} 不是 PNG、JPEG、WebP 或 BMP 图片。请选择一张截图。`,
  ],
  tooLarge: [
    (name: string) =>
      `${name} is too large for a screenshot: the limit is ${LIMITS.standInMegabytes} MB.`,
    (name: string) => `${name} 太大：截图不能超过 ${LIMITS.standInMegabytes} MB。`,
  ],
});

const MAX_FILE_BYTES = LIMITS.standInMegabytes * MEGABYTE;

export function freeze(): void {
  const { moments } = history;
  viewer.pause('stand-in');
  useMirror.setState({ standIn: { kind: 'frozen', moments, index: moments.length - 1 } });
}

export function goLive(): void {
  useMirror.setState({ standIn: null });
  viewer.resume('stand-in');
}

/** Lets a saved screenshot, or a run's frame, stand in for the device. */
export async function showImage(file: Blob, name: string): Promise<void> {
  if (file.size > MAX_FILE_BYTES) throw new Error(text.tooLarge(name));
  const picture = await pictureOfFile(file).catch(() => undefined);
  if (!picture) throw new Error(text.unreadable(name));
  viewer.pause('stand-in');
  useMirror.setState({ standIn: { kind: 'file', name } });
  viewer.showInstead(picture);
}

let isSeeking = false;

/** A slider moves faster than pictures decode, so only its newest place is followed. */
export async function scrubTo(index: number): Promise<void> {
  const { standIn } = useMirror.getState();
  if (standIn?.kind !== 'frozen') return;
  useMirror.setState({ standIn: { ...standIn, index } });
  if (isSeeking) return;

  isSeeking = true;
  const picture = await standIn.moments[index]?.load().finally(() => (isSeeking = false));
  const now = useMirror.getState().standIn;
  if (now?.kind !== 'frozen' || now.moments !== standIn.moments) return picture?.image.close();
  if (picture) viewer.showInstead(picture);
  if (now.index !== index) await scrubTo(now.index);
}
