import type { Readable } from 'node:stream';
import { readBytes, StreamEnded } from './read-bytes.ts';

export const MAX_PAYLOAD = 1024 * 1024;
const HEADER_BYTES = 24;

/** Six little-endian u32 (command, two arguments, length, byte sum, ~command), then the payload. */
export interface Packet {
  command: string;
  arg0: number;
  arg1: number;
  payload?: Buffer;
}

export async function readPacket(stream: Readable): Promise<Required<Packet>> {
  const header = await readBytes(stream, HEADER_BYTES);
  const length = header.readUInt32LE(12);
  if (header.readInt32LE(20) !== ~header.readInt32LE(0) || length > MAX_PAYLOAD) {
    // There is no way to find the next packet after a bad one.
    stream.destroy();
    throw new StreamEnded();
  }
  return {
    command: header.toString('latin1', 0, 4),
    arg0: header.readUInt32LE(4),
    arg1: header.readUInt32LE(8),
    payload: await readBytes(stream, length),
  };
}

export function encodePacket(packet: Packet, withChecksum: boolean): Buffer {
  const { command, arg0, arg1, payload = Buffer.alloc(0) } = packet;
  const header = Buffer.alloc(HEADER_BYTES);
  header.write(command, 'latin1');
  header.writeUInt32LE(arg0, 4);
  header.writeUInt32LE(arg1, 8);
  header.writeUInt32LE(payload.length, 12);
  header.writeUInt32LE(withChecksum ? payload.reduce((sum, byte) => sum + byte, 0) : 0, 16);
  header.writeInt32LE(~header.readInt32LE(0), 20);
  return Buffer.concat([header, payload]);
}
