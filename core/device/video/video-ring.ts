import type { Size } from '../../model/geometry.ts';

/** H.264 in Annex B, as either recorder delivers it. */
export type RingPacket =
  | { kind: 'config'; data: Uint8Array; size: Size }
  | { kind: 'key' | 'delta'; data: Uint8Array; ptsMicros?: bigint };

export interface TimedPicture {
  data: Uint8Array;
  isKey: boolean;
  at: number;
}

/** Video of one format that a decoder can start on. Its first pictures may be older than `from`. */
export interface Clip {
  config: Uint8Array;
  size: Size;
  pictures: TimedPicture[];
  from: number;
  to: number;
}

/** A key frame and what follows it. The last picture stays on screen until `to`. */
type Group = Clip & { bytes: number };

const MAX_BYTES = 128 * 1024 * 1024;
/** An encoder whose clock stalls must not leave its pictures in the past. */
const MAX_LATENCY_MS = 1000;
/** A clip may begin this much early, at its key frame. */
const NATURAL_LEAD_MS = 10_000;

/** The last `keepMs` of a screen's video, undecoded, on the host's clock. */
export class VideoRing {
  readonly #groups: Group[] = [];
  #format: { config: Uint8Array; size: Size } | undefined;
  #bytes = 0;
  /** From the encoder's clock to ours, going by the picture that arrived soonest. */
  #clockOffset = Infinity;
  #lastAt = -Infinity;

  constructor(private readonly keepMs: number) {}

  add(packet: RingPacket, arrivedAt: number): void {
    if (packet.kind === 'config') {
      this.#format = { config: packet.data, size: packet.size };
      this.#clockOffset = Infinity;
      return;
    }
    const at = this.#timeOf(packet.ptsMicros, arrivedAt);
    if (packet.kind === 'key' && this.#format) {
      this.end(at);
      this.#groups.push({ ...this.#format, pictures: [], from: at, to: Infinity, bytes: 0 });
    }
    const group = this.#groups.at(-1);
    if (group?.to !== Infinity) return;
    group.pictures.push({ data: packet.data, isKey: packet.kind === 'key', at });
    group.bytes += packet.data.length;
    this.#bytes += packet.data.length;
    this.#forgetBefore(at - this.keepMs);
  }

  /** The source has gone. Silence after this is no still screen. */
  end(at: number): void {
    const group = this.#groups.at(-1);
    if (group) group.to = Math.min(group.to, at);
  }

  /** What there is of a span of time: a clip for each format, as a rotation changes it. */
  cut(from: number, to: number): Clip[] {
    const clips: Clip[] = [];
    for (const group of this.#groups) {
      if (group.to <= from || group.from >= to) continue;
      const pictures = group.pictures.filter(({ at }) => at < to);
      const end = Math.min(group.to, to);
      const last = clips.at(-1);
      if (last && Buffer.compare(last.config, group.config) === 0) {
        Object.assign(last, { pictures: last.pictures.concat(pictures), to: end });
      } else {
        const start = from - group.from > NATURAL_LEAD_MS ? from : group.from;
        clips.push({ config: group.config, size: group.size, pictures, from: start, to: end });
      }
    }
    return clips;
  }

  /** The encoder's times keep the link's jitter out, where it would pass for the game's stutter. */
  #timeOf(ptsMicros: bigint | undefined, arrivedAt: number): number {
    let at = arrivedAt;
    if (ptsMicros !== undefined) {
      const pts = Number(ptsMicros) / 1000;
      this.#clockOffset = Math.min(this.#clockOffset, arrivedAt - pts);
      at = Math.max(pts + this.#clockOffset, arrivedAt - MAX_LATENCY_MS);
    }
    this.#lastAt = Math.max(at, this.#lastAt);
    return this.#lastAt;
  }

  #forgetBefore(time: number): void {
    for (let [oldest] = this.#groups; oldest; [oldest] = this.#groups) {
      if (oldest.to > time && this.#bytes <= MAX_BYTES) return;
      this.#bytes -= oldest.bytes;
      this.#groups.shift();
    }
  }
}
