import { type ReactNode, useEffect, useRef } from 'react';
import { sameSize } from '../../core/model/geometry.ts';
import { followScreen, type Trouble } from '../mirror/picture/follow-screen.ts';
import type { Picture } from '../mirror/picture/picture.ts';

/** A tile is small, and there can be dozens. Scaling a picture costs more than decoding it. */
const LONGER_SIDE = 480;
const DRAW_GAP_MS = 100;

interface TilePictureProps {
  deviceId: string;
  /** With null while the device is live, and undefined once nothing is known of it. */
  onTrouble: (trouble: Trouble | null | undefined) => void;
}

/** A device's screen, which streams only while it is scrolled into view. */
export function TilePicture({ deviceId, onTrouble }: TilePictureProps): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const element = canvas.current;
    if (!element) return undefined;
    let stop: (() => void) | undefined;
    const observer = new IntersectionObserver((entries) => {
      stop?.();
      stop = entries.at(-1)?.isIntersecting ? stream(deviceId, element, onTrouble) : undefined;
    });
    observer.observe(element);
    return () => {
      observer.disconnect();
      stop?.();
      onTrouble(undefined);
    };
  }, [deviceId, onTrouble]);
  return <canvas ref={canvas} />;
}

function stream(
  device_id: string,
  canvas: HTMLCanvasElement,
  onTrouble: TilePictureProps['onTrouble'],
): () => void {
  let newest: Picture | undefined;
  const onPicture = (picture: Picture): void => {
    newest?.image.close();
    newest = picture;
  };
  const timer = setInterval(() => {
    if (newest) draw(newest, canvas);
    newest?.image.close();
    newest = undefined;
  }, DRAW_GAP_MS);
  const stop = followScreen({ device_id, view_only: true }, { onPicture, onTrouble });
  return () => {
    stop();
    clearInterval(timer);
    newest?.image.close();
  };
}

function draw({ image, display }: Picture, canvas: HTMLCanvasElement): void {
  const factor = LONGER_SIDE / Math.max(display.width, display.height);
  const width = Math.round(display.width * factor);
  const height = Math.round(display.height * factor);
  if (!sameSize(canvas, { width, height })) Object.assign(canvas, { width, height });
  canvas.getContext('2d')?.drawImage(image, 0, 0, width, height);
}
