import type { VideoUpdate } from '../../../core/commands/live/mirror-update.ts';
import type { Size } from '../../../core/model/geometry.ts';
import { chunkOf, decoderConfigOf } from './h264.ts';
import type { Picture } from './picture.ts';

/** With more than this waiting, the machine is too slow, and skips to the new key frame. */
const MOST_QUEUED = 10;

/** Decodes a stream as it arrives. */
export class LiveDecoder {
  readonly #decoder: VideoDecoder;
  #config = '';
  #display: Size = { width: 0, height: 0 };
  #timestamp = 0;

  constructor(
    private readonly acceleration: HardwareAcceleration,
    onPicture: (picture: Picture) => void,
    onError: () => void,
  ) {
    this.#decoder = new VideoDecoder({
      output: (image) => onPicture({ image, display: this.#display }),
      error: onError,
    });
  }

  push({ config, pictures, display }: VideoUpdate): void {
    const decoder = this.#decoder;
    if (decoder.state === 'closed') return;
    if (config && (String(config) !== this.#config || decoder.decodeQueueSize > MOST_QUEUED)) {
      this.#config = String(config);
      decoder.reset();
      decoder.configure(decoderConfigOf(config, this.acceleration));
    }
    this.#display = display;
    for (const [at, picture] of pictures.entries()) {
      decoder.decode(chunkOf(picture, at === 0 ? config : null, this.#timestamp++));
    }
  }

  close(): void {
    if (this.#decoder.state !== 'closed') this.#decoder.close();
  }
}
