import { LIMITS, MEGABYTE } from '../../base/limits.ts';
import { sizeInConfig } from '../scrcpy/video-packets.ts';
import type { RingPacket } from './video-ring.ts';

export interface Arrived {
  packet: RingPacket;
  /** When its first byte came. */
  at: number;
}

const START_CODE = Buffer.from([0, 0, 1]);
/** A start code, a unit's header, and the byte that tells a picture's first slice. */
const HEAD_BYTES = 5;
const NAL = { slice: 1, keySlice: 5, sps: 7 };
const MAX_PENDING_BYTES = LIMITS.videoPacketMegabytes * MEGABYTE;

type Kind = RingPacket['kind'];

/** Cuts a bare H.264 byte stream into configs and whole pictures. */
export class AnnexBSplitter {
  #pending: Buffer = Buffer.alloc(0);
  /** Spare bytes that follow `#pending` in its memory. */
  #room = 0;
  #pendingSince = 0;
  /** What `#pending` begins with. Null for bytes that are neither, such as a warning. */
  #kind: Kind | null = null;
  #scanned = 0;

  /** A packet is known to be whole only when the next begins. */
  push(chunk: Buffer, now: number): Arrived[] {
    if (this.#pending.length > MAX_PENDING_BYTES) this.#take(this.#pending.length, null);
    this.#append(chunk);

    const whole: Arrived[] = [];
    for (;;) {
      const at = this.#pending.indexOf(START_CODE, this.#scanned);
      if (at < 0 || at + HEAD_BYTES > this.#pending.length) {
        this.#scanned = Math.max(this.#scanned, this.#pending.length - HEAD_BYTES);
        return whole;
      }
      this.#scanned = at + START_CODE.length;
      const begins = packetBegunAt(this.#pending, at);
      if (!begins) continue;
      whole.push(...this.#take(this.#pending[at - 1] === 0 ? at - 1 : at, begins));
      this.#pendingSince = now;
    }
  }

  /** For a stream that has ended or fallen silent: its last picture. */
  flush(): Arrived[] {
    return this.#kind === 'config' ? [] : this.#take(this.#pending.length, null);
  }

  /** Room is doubled, so that a large picture is not copied again with each chunk of it. */
  #append(chunk: Buffer): void {
    const { length } = this.#pending;
    if (chunk.length > this.#room) {
      const larger = Buffer.allocUnsafeSlow(2 * length + chunk.length);
      this.#pending.copy(larger);
      this.#pending = larger.subarray(0, length);
      this.#room = length + chunk.length;
    }
    const { buffer, byteOffset } = this.#pending;
    this.#pending = Buffer.from(buffer, byteOffset, length + chunk.length);
    this.#room -= chunk.copy(this.#pending, length);
  }

  #take(length: number, next: Kind | null): Arrived[] {
    const kind = this.#kind;
    const data = this.#pending.subarray(0, length);
    this.#pending = this.#pending.subarray(length);
    this.#scanned = Math.max(0, this.#scanned - length);
    this.#kind = next;
    if (kind === null) return [];
    const packet = kind === 'config' ? { kind, data, size: sizeInConfig(data) } : { kind, data };
    return [{ packet, at: this.#pendingSince }];
  }
}

function packetBegunAt(bytes: Buffer, startCode: number): Kind | undefined {
  const type = bytes.readUInt8(startCode + 3) & 0x1f;
  if (type === NAL.sps) return 'config';
  // A slice begins with the number of its first macroblock, and 0 is coded as a single 1 bit.
  const isFirstSlice = bytes.readUInt8(startCode + 4) >= 0x80;
  if (type === NAL.keySlice && isFirstSlice) return 'key';
  return type === NAL.slice && isFirstSlice ? 'delta' : undefined;
}
