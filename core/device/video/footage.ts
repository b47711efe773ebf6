import { systemClock } from '../../base/clock.ts';
import { follow } from '../../base/waiting.ts';
import type { Device } from '../device.ts';
import type { PictureGroup } from '../scrcpy/recent-video.ts';
import type { ScreenRecorder } from './screen-recorder.ts';
import { type Clip, VideoRing } from './video-ring.ts';

export interface FootageSettings {
  keepMs: number;
  /** How long each life of the fallback recorder lasts. */
  segmentS: number;
}

/** A device's video from now on: from its stream, and from `screenrecord` where there is none. */
export class Footage {
  readonly #ring: VideoRing;
  readonly #fallback: ScreenRecorder;
  readonly #closed = new AbortController();

  /** @param showing The stream since its last key frame. A still screen will send no other. */
  constructor(device: Device, showing: PictureGroup | null, settings: FootageSettings) {
    const ring = new VideoRing(settings.keepMs);
    this.#ring = ring;
    this.#fallback = device.screenRecorder(ring);
    if (showing && device.stream.isLive) this.#seed(showing);

    const { signal } = this.#closed;
    const subscriptions = [
      device.stream.packets.add((packet) => ring.add(packet, systemClock.now())),
      device.stream.breaks.add(() => ring.end(systemClock.now())),
      follow(this.#closed, device.link.ended),
    ];
    signal.addEventListener('abort', () => {
      ring.end(systemClock.now());
      for (const unsubscribe of subscriptions) unsubscribe();
    });

    device.stream
      .whenGivenUp(signal)
      .then(() => this.#fallback.roll(settings.segmentS, signal))
      // It ends only with the device or with this footage.
      .catch(() => {});
  }

  cut(from: number, to: number): Clip[] {
    this.#fallback.catchUp();
    return this.#ring.cut(from, to);
  }

  /** For a cut that came out empty. */
  get whyNone(): string {
    const { failure } = this.#fallback;
    if (failure === undefined) return 'The phone had sent no video by then.';
    return `There was no stream, and the phone's screenrecord failed: ${failure}.`;
  }

  close(): void {
    this.#closed.abort();
  }

  #seed({ config, size, pictures }: PictureGroup): void {
    const now = systemClock.now();
    this.#ring.add({ kind: 'config', data: config, size }, now);
    for (const [index, data] of pictures.entries()) {
      this.#ring.add({ kind: index === 0 ? 'key' : 'delta', data }, now);
    }
  }
}
