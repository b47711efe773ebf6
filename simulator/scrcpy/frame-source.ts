import type { Size } from '../apps/app.ts';
import type { Picture } from '../phone/surface.ts';
import { Encoder, type EncodedFrame } from './encoder.ts';

/** H.264 at one video size. */
export interface FrameSource {
  readonly size: Size;
  readonly config: Buffer;
  encode(picture: Picture, asKey: boolean): Promise<EncodedFrame>;
  close(): Promise<void>;
}

const keyFrameCaches = new Map<string, KeyFrameCache>();

/** The source for a replay. It outlives the stream, so that each picture is encoded only once. */
export function replaySource(display: Size, size: Size, pictures: readonly Picture[]): FrameSource {
  const key = `${size.width}x${size.height}`;
  const cache = keyFrameCaches.get(key) ?? new KeyFrameCache(new Encoder(display, size));
  keyFrameCaches.set(key, cache);
  void cache.prepare(pictures);
  return cache;
}

/** Makes every picture a key frame, so that they can be sent in any order. */
class KeyFrameCache implements FrameSource {
  readonly size: Size;
  readonly config: Buffer;
  readonly #encoder: Encoder;
  readonly #frames = new WeakMap<Picture, Promise<EncodedFrame>>();

  constructor(encoder: Encoder) {
    this.#encoder = encoder;
    this.size = encoder.size;
    this.config = encoder.config;
  }

  /** One at a time, so that a picture that is wanted now waits for one other at most. */
  async prepare(pictures: readonly Picture[]): Promise<void> {
    for (const picture of pictures) await this.encode(picture);
  }

  encode(picture: Picture): Promise<EncodedFrame> {
    const frame = this.#frames.get(picture) ?? this.#encoder.encode(picture, true);
    this.#frames.set(picture, frame);
    return frame;
  }

  async close(): Promise<void> {}
}
