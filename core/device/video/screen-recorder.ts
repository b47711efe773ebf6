import { systemClock } from '../../base/clock.ts';
import { messageOf } from '../../base/errors.ts';
import type { Link } from '../link.ts';
import { shapes } from '../shell/command-shapes.ts';
import type { Shell } from '../shell/shell.ts';
import { AnnexBSplitter, type Arrived } from './annex-b.ts';
import type { VideoRing } from './video-ring.ts';

const BIT_RATE = 4_000_000;
const LONGEST_SEGMENT_S = 180;
const SILENCE_MS = 100;
const FAILURES_TO_LATCH = 2;
/** A recorder that ends sooner than this has not reached its time limit. */
const SHORTEST_LIFE_MS = 900;

/**
 * Feeds a ring from Android's own `screenrecord`. It writes to its output and not to a file, so
 * nothing is left on the phone, and the video is already here when the link is lost.
 */
export class ScreenRecorder {
  /** Why it has given up. */
  failure: string | undefined;
  #splitter = new AnnexBSplitter();
  #lastChunkAt = -Infinity;

  constructor(
    private readonly host: { shell: Shell; link: Link },
    private readonly ring: VideoRing,
  ) {}

  /** Records segment after segment until `signal` aborts, which ends only our own process. */
  async roll(segmentS: number, signal: AbortSignal): Promise<void> {
    const { link } = this.host;
    const seconds = Math.min(Math.round(segmentS), LONGEST_SEGMENT_S);
    for (let failures = 0; !this.failure;) {
      await link.whenUp(signal);
      const { drops } = link;
      const failure = await this.#recordSegment(seconds, signal).catch(messageOf);
      if (failure === undefined) failures = 0;
      else if (await link.droppedSince(drops, signal)) continue;
      else if (++failures === FAILURES_TO_LATCH) this.failure = failure;
    }
  }

  /** On a still screen no further picture comes to show that the last one is whole. */
  catchUp(): void {
    if (systemClock.now() - this.#lastChunkAt > SILENCE_MS) this.#keep(this.#splitter.flush());
  }

  /** Returns what went wrong, if anything did. */
  async #recordSegment(seconds: number, signal: AbortSignal): Promise<string | undefined> {
    const startedAt = systemClock.now();
    const output = await this.host.shell.start(shapes.screenrecord(BIT_RATE, seconds), signal);
    this.#splitter = new AnnexBSplitter();
    let opening: string | undefined;
    try {
      for await (const chunk of output.chunks()) {
        opening ??= /^[ -~]*/.exec(chunk.toString('latin1', 0, 200))?.[0];
        this.#lastChunkAt = systemClock.now();
        this.#keep(this.#splitter.push(chunk, this.#lastChunkAt));
      }
      this.#keep(this.#splitter.flush());
    } finally {
      this.ring.end(systemClock.now());
    }
    if (systemClock.now() - startedAt >= SHORTEST_LIFE_MS) return undefined;
    return opening ? `it said "${opening}"` : 'it exited at once, and wrote nothing';
  }

  #keep(packets: Arrived[]): void {
    for (const { packet, at } of packets) this.ring.add(packet, at);
  }
}
