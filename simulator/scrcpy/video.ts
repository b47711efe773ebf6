import type { Duplex } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Size } from '../apps/app.ts';
import type { Phone, VideoMishap } from '../phone/phone.ts';
import type { Picture } from '../phone/surface.ts';
import { Encoder } from './encoder.ts';
import { replaySource, type FrameSource } from './frame-source.ts';
import { videoSize, type Settings } from './settings.ts';

const CONFIG_FLAG = 1n << 63n;
const KEY_FRAME_FLAG = 1n << 62n;
const REPEAT_INTERVAL_MS = 100;

/** scrcpy's video socket. It always sends the newest picture, and never queues one. */
export class VideoStream {
  readonly #socket: Duplex;
  readonly #phone: Phone;
  readonly #settings: Settings;
  #needsRestart = true;
  #mishap: VideoMishap | undefined;
  #wake: (() => void) | undefined;

  constructor(socket: Duplex, phone: Phone, settings: Settings) {
    this.#socket = socket;
    this.#phone = phone;
    this.#settings = settings;
  }

  /** The true size of the video, which touches must quote. */
  get size(): Size {
    const { display, options } = this.#phone;
    return options.video ? display.turn(options.video) : this.#requestedSize;
  }

  get #requestedSize(): Size {
    return videoSize(this.#phone.display.size, this.#settings.maxSize);
  }

  /** Sends a new config packet and a key frame, even on a still screen. */
  restart(): void {
    this.#needsRestart = true;
    this.#wake?.();
  }

  /** Streams until the socket closes. */
  async run(): Promise<void> {
    const { compositor, display, mirrors, videoMishaps } = this.#phone;
    const wake = (): void => this.#wake?.();
    const subscriptions = [
      compositor.changed.listen(wake),
      display.rotated.listen(() => this.restart()),
      videoMishaps.listen((mishap) => {
        if (this.#mishap !== 'stall') this.#mishap = mishap;
      }),
    ];
    this.#socket.on('drain', wake).on('close', wake).resume();
    mirrors.add(this);
    if (this.#settings.send_codec_meta) this.#socket.write(codecHeader(this.#requestedSize));

    while (this.#socket.writable) {
      this.#needsRestart = false;
      const source = this.#openSource();
      this.#send(CONFIG_FLAG, source.config);
      await this.#sendFrames(source);
      void source.close();
    }
    mirrors.delete(this);
    for (const stop of subscriptions) stop();
  }

  #openSource(): FrameSource {
    const { display, options, windows } = this.#phone;
    if (options.replay === undefined) return new Encoder(display.size, this.size);
    const pictures = windows.activity.surface.recording?.pictures ?? [];
    return replaySource(display.size, this.size, pictures);
  }

  async #sendFrames(source: FrameSource): Promise<void> {
    const { compositor, profile, options } = this.#phone;
    const { keyFrameIntervalMs } = this.#settings;
    const maxFps = Math.min(this.#settings.maxFps || Infinity, options.maxFps || Infinity);
    // A replay's frames are few, and the answer to a tap must not wait behind the last one.
    const frameGapMs = options.replay === undefined ? 1000 / maxFps : 0;
    let last: Picture | undefined;
    let lastAt = -Infinity;
    let lastKeyAt = -Infinity;
    let repeatsLeft = 0;

    while (this.#socket.writable && !this.#needsRestart) {
      if (this.#socket.writableNeedDrain) {
        await this.#idle(Infinity);
        continue;
      }
      const now = performance.now();
      const picture = compositor.capture();
      const untilRepeatMs = repeatsLeft > 0 ? lastAt + REPEAT_INTERVAL_MS - now : Infinity;
      if (picture === last && untilRepeatMs > 0) {
        await this.#idle(untilRepeatMs);
        continue;
      }
      repeatsLeft = picture === last ? repeatsLeft - 1 : profile.repeatedFrames;
      last = picture;
      lastAt = now;

      const frame = await source.encode(picture, now - lastKeyAt >= keyFrameIntervalMs);
      if (frame.isKey) lastKeyAt = now;
      const microseconds = BigInt(Math.round(now * 1000));
      this.#send(frame.isKey ? microseconds | KEY_FRAME_FLAG : microseconds, frame.data);
      const restMs = now + frameGapMs - performance.now();
      if (restMs >= 1) await sleep(restMs);
    }
  }

  /** Until something changes, or the time is up. */
  async #idle(ms: number): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      this.#wake = resolve;
      if (ms !== Infinity) timer = setTimeout(resolve, Math.ceil(ms));
    });
    clearTimeout(timer);
  }

  #send(timeAndFlags: bigint, payload: Buffer): void {
    const header = Buffer.alloc(12);
    header.writeBigUInt64BE(timeAndFlags);
    header.writeUInt32BE(payload.length, 8);
    const body = this.#afterMishap(payload);
    if (!body) return;
    const packet = this.#settings.send_frame_meta ? Buffer.concat([header, body]) : body;
    const write = (): void => {
      if (this.#socket.writable) this.#socket.write(packet);
    };
    const { videoLatencyMs } = this.#phone.profile;
    if (videoLatencyMs > 0) setTimeout(write, videoLatencyMs);
    else write();
  }

  /** What is left of a packet's payload. Null where not even its header is sent. */
  #afterMishap(payload: Buffer): Buffer | null {
    const mishap = this.#mishap;
    if (mishap === undefined) return payload;
    if (mishap === 'stall') return null;
    this.#mishap = undefined;
    const half = payload.subarray(0, payload.length >> 1);
    if (mishap === 'cut') return half;
    return Buffer.concat([half, Buffer.from(payload.subarray(half.length)).reverse()]);
  }
}

function codecHeader({ width, height }: Size): Buffer {
  const header = Buffer.alloc(12);
  header.write('h264');
  header.writeUInt32BE(width, 4);
  header.writeUInt32BE(height, 8);
  return header;
}
