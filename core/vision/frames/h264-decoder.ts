import {
  AV_CODEC_FLAG_LOW_DELAY,
  AV_CODEC_ID_H264,
  AV_LOG_QUIET,
  AV_PIX_FMT_YUV420P,
  AV_PIX_FMT_YUVJ420P,
  AVCOL_RANGE_JPEG,
  AVCOL_SPC_BT709,
} from 'node-av/constants';
import { Codec, CodecContext, Frame, Log, Packet } from 'node-av/lib';
import type { YuvPicture } from '../picture.ts';

// This is the product's only use of FFmpeg, whose build links GPL code. Keep it that small.

Log.setLevel(AV_LOG_QUIET);

/** Decodes one stream, and keeps only its newest picture. */
export class H264Decoder {
  readonly #context = new CodecContext();
  readonly #packet = new Packet();
  #newest = new Frame();
  #spare = new Frame();
  #config: Uint8Array | null = null;
  #isSound = false;

  constructor() {
    const codec = Codec.findDecoder(AV_CODEC_ID_H264);
    this.#context.allocContext3(codec);
    // With more threads, or without low delay, a still screen would stay a frame behind for ever.
    this.#context.threadCount = 1;
    this.#context.setFlags(AV_CODEC_FLAG_LOW_DELAY);
    if (this.#context.open2Sync(codec) < 0) throw new Error('FFmpeg has no H.264 decoder.');
    this.#packet.alloc();
    this.#newest.alloc();
    this.#spare.alloc();
  }

  push(kind: 'config' | 'key' | 'delta', data: Uint8Array): void {
    if (kind === 'config') {
      this.#config = data;
      return;
    }
    this.#packet.data = Buffer.concat(this.#config ? [this.#config, data] : [data]);
    this.#config = null;

    let decoded = false;
    if (this.#context.sendPacketSync(this.#packet) >= 0) {
      while (this.#context.receiveFrameSync(this.#spare) >= 0) {
        [this.#newest, this.#spare] = [this.#spare, this.#newest];
        decoded = this.#newest.decodeErrorFlags === 0;
      }
    }
    // After one bad packet every picture is suspect until the next key frame.
    this.#isSound = decoded && (this.#isSound || kind === 'key');
  }

  /** Null where there is no picture that can be trusted. */
  picture(): YuvPicture | null {
    const { width, height, format, colorSpace, colorRange } = this.#newest;
    if (!this.#isSound) return null;
    if (format !== AV_PIX_FMT_YUV420P && format !== AV_PIX_FMT_YUVJ420P) return null;
    return {
      format: 'i420',
      width,
      height,
      data: this.#newest.toBuffer(),
      matrix: colorSpace === AVCOL_SPC_BT709 ? 'bt709' : 'bt601',
      fullRange: colorRange === AVCOL_RANGE_JPEG,
    };
  }
}
