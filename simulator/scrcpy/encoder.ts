import {
  AV_CODEC_FLAG_GLOBAL_HEADER,
  AV_LOG_ERROR,
  AV_PICTURE_TYPE_I,
  AV_PICTURE_TYPE_NONE,
  AV_PIX_FMT_RGBA,
  AV_PIX_FMT_YUV420P,
  AVCOL_PRI_SMPTE170M,
  AVCOL_RANGE_MPEG,
  AVCOL_SPC_SMPTE170M,
  AVCOL_TRC_SMPTE170M,
  FF_ENCODER_LIBX264,
  SWS_BILINEAR,
} from 'node-av/constants';
import {
  Codec,
  CodecContext,
  FFmpegError,
  Frame,
  Log,
  Packet,
  Rational,
  SoftwareScaleContext,
} from 'node-av/lib';
import type { Size } from '../apps/app.ts';
import type { Picture } from '../phone/surface.ts';

Log.setLevel(AV_LOG_ERROR);

export interface EncodedFrame {
  /** Annex B. */
  data: Buffer;
  isKey: boolean;
}

// A fixed quantiser keeps a picture's quality the same however the screen moved before it.
const X264_OPTIONS = {
  preset: 'ultrafast',
  tune: 'zerolatency',
  qp: '20',
  'forced-idr': '1',
  'x264-params': 'keyint=infinite:scenecut=0',
};

/** Turns pictures of one size into H.264 of another: BT.601, limited range, no delay. */
export class Encoder {
  readonly size: Size;
  /** The SPS and the PPS. */
  readonly config: Buffer;
  readonly #codec = new CodecContext();
  readonly #scaler = new SoftwareScaleContext();
  readonly #packet = new Packet();
  readonly #rgba: Frame;
  readonly #yuv: Frame;
  #queue: Promise<unknown> = Promise.resolve();
  #frameCount = 0n;

  constructor(source: Size, size: Size) {
    this.size = size;
    this.#rgba = allocateFrame(source, AV_PIX_FMT_RGBA);
    this.#yuv = allocateFrame(size, AV_PIX_FMT_YUV420P);
    this.#packet.alloc();
    this.#scaler.getContext(
      source.width,
      source.height,
      AV_PIX_FMT_RGBA,
      size.width,
      size.height,
      AV_PIX_FMT_YUV420P,
      SWS_BILINEAR,
    );
    this.config = openX264(this.#codec, size);
  }

  /** Works off the main thread, one picture at a time, in the order asked. */
  encode(picture: Picture, asKey: boolean): Promise<EncodedFrame> {
    const encoded = this.#queue.then(() => this.#encode(picture, asKey));
    this.#queue = encoded;
    return encoded;
  }

  async close(): Promise<void> {
    await this.#queue;
    for (const part of [this.#rgba, this.#yuv, this.#packet]) part.free();
    this.#scaler.freeContext();
    this.#codec.freeContext();
  }

  async #encode(picture: Picture, asKey: boolean): Promise<EncodedFrame> {
    check(this.#rgba.fromBuffer(picture.pixels));
    check(this.#yuv.makeWritable());
    check(await this.#scaler.scaleFrame(this.#yuv, this.#rgba));
    this.#yuv.pts = this.#frameCount++;
    this.#yuv.pictType = asKey ? AV_PICTURE_TYPE_I : AV_PICTURE_TYPE_NONE;
    check(await this.#codec.sendFrame(this.#yuv));
    check(this.#codec.receivePacketSync(this.#packet));
    const frame = { data: Buffer.from(this.#packet.data ?? []), isKey: this.#packet.isKeyframe };
    this.#packet.unref();
    return frame;
  }
}

function allocateFrame({ width, height }: Size, format: Frame['format']): Frame {
  const frame = new Frame();
  frame.alloc();
  frame.width = width;
  frame.height = height;
  frame.format = format;
  check(frame.getBuffer());
  return frame;
}

/** Returns the parameter sets. */
function openX264(context: CodecContext, { width, height }: Size): Buffer {
  const x264 = Codec.findEncoderByName(FF_ENCODER_LIBX264);
  context.allocContext3(x264);
  context.width = width;
  context.height = height;
  context.pixelFormat = AV_PIX_FMT_YUV420P;
  context.timeBase = new Rational(1, 30);
  context.framerate = new Rational(30, 1);
  context.maxBFrames = 0;
  context.threadCount = 1;
  context.colorRange = AVCOL_RANGE_MPEG;
  context.colorSpace = AVCOL_SPC_SMPTE170M;
  context.colorPrimaries = AVCOL_PRI_SMPTE170M;
  context.colorTrc = AVCOL_TRC_SMPTE170M;
  context.setFlags(AV_CODEC_FLAG_GLOBAL_HEADER);
  // Not through a Dictionary: one that was given to open2Sync crashes node-av when it is collected.
  for (const [name, value] of Object.entries(X264_OPTIONS)) check(context.setOption(name, value));
  check(context.open2Sync(x264));
  return Buffer.from(context.extraData ?? []);
}

function check(result: number): void {
  FFmpegError.throwIfError(result, 'H.264 encoding');
}
