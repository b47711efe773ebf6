import type { InputOf } from '../../../core/commands/table.ts';
import type { Size } from '../../../core/model/geometry.ts';
import { BackendError, call } from '../../backend/client.ts';
import { type Picture, pixelSizeOf } from './picture.ts';

type Pixels = InputOf<'picture.hold'>['picture'];

/** A copy of one picture, which the host is given when something is first asked about it. */
export class Shot {
  readonly size: Size;
  readonly #pixels: Promise<Pixels>;
  #id: Promise<string> | undefined;

  constructor(picture: Picture) {
    this.size = picture.display;
    this.#pixels = pixelsOf(picture);
  }

  /** `readAhead` has the host read its text meanwhile. */
  hold(readAhead = false): Promise<string> {
    this.#id ??= this.#upload(readAhead);
    return this.#id;
  }

  /** Runs `ask`, and again if the host has let go of this shot or of `others` meanwhile. */
  async ask<T>(ask: (id: string) => Promise<T>, ...others: (Shot | undefined)[]): Promise<T> {
    try {
      return await ask(await this.hold());
    } catch (error) {
      const codes = ['picture-gone', 'connection-lost'];
      if (!(error instanceof BackendError && codes.includes(error.code))) throw error;
      for (const shot of [this, ...others]) if (shot) shot.#id = undefined;
      return ask(await this.hold());
    }
  }

  async #upload(read_ahead: boolean): Promise<string> {
    const input = { picture: await this.#pixels, display: this.size, read_ahead };
    return (await call('picture.hold', input)).picture_id;
  }
}

/** Takes what it needs of the image before it first waits, since its owner may then close it. */
async function pixelsOf(picture: Picture): Promise<Pixels> {
  if (picture.file) return pixelsOfFile(picture.file);
  const { width, height } = pixelSizeOf(picture);
  if (picture.image.format !== 'I420') {
    const canvas = new OffscreenCanvas(width, height);
    canvas.getContext('2d')?.drawImage(picture.image, 0, 0);
    return pixelsOfFile(await canvas.convertToBlob());
  }

  // The decoded planes are the very bytes that a run sees. A canvas would convert their colours.
  const frame = picture.image.clone();
  const matrix = frame.colorSpace.matrix === 'bt709' ? 'bt709' : 'bt601';
  const fullRange = frame.colorSpace.fullRange ?? false;
  const data = new Uint8Array(frame.allocationSize());
  await frame.copyTo(data).finally(() => frame.close());
  return { format: 'i420', width, height, matrix, fullRange, data };
}

async function pixelsOfFile(file: Blob): Promise<Pixels> {
  return { format: 'file', data: new Uint8Array(await file.arrayBuffer()) };
}
