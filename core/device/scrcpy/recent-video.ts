import { Listeners } from '../../base/listeners.ts';
import type { Size } from '../../model/geometry.ts';
import type { VideoPacket } from './video-packets.ts';

/** A key frame and every picture after it: all that a decoder needs to reach the present. */
export interface PictureGroup {
  /** The SPS and PPS. */
  config: Uint8Array;
  size: Size;
  pictures: Uint8Array[];
}

/** Some encoders ignore the key frame interval that they are asked for. */
const MAX_GROUP_BYTES = 16 * 1024 * 1024;

/** Keeps the stream since its last key frame. A still screen sends nothing for a late viewer. */
export class RecentVideo {
  readonly changes = new Listeners();
  /** Null before the first key frame, and where the group has grown too long to keep. */
  group: PictureGroup | null = null;
  #config: Extract<VideoPacket, { kind: 'config' }> | undefined;
  #bytes = 0;

  constructor(packets: Listeners<VideoPacket>) {
    packets.add((packet) => this.#receive(packet));
  }

  #receive(packet: VideoPacket): void {
    if (packet.kind === 'config') {
      this.#config = packet;
      return;
    }
    if (packet.kind === 'key' && this.#config) {
      const { data, size } = this.#config;
      this.group = { config: new Uint8Array(data), size, pictures: [] };
      this.#bytes = 0;
    }
    this.#bytes += packet.data.length;
    if (this.#bytes > MAX_GROUP_BYTES) this.group = null;
    // The copy lets go of the socket's buffer, which IPC would otherwise clone whole.
    this.group?.pictures.push(new Uint8Array(packet.data));
    this.changes.emit();
  }
}
