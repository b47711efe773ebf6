import { h264ParseConfiguration } from '@yume-chan/scrcpy';
import { PlayproofError } from '../../base/errors.ts';
import { LIMITS, MEGABYTE } from '../../base/limits.ts';
import type { Size } from '../../model/geometry.ts';
import type { SocketReader } from '../adb/socket-reader.ts';

/** H.264 in Annex B. A config holds SPS and PPS; every other packet is one whole picture. */
export type VideoPacket =
  | { kind: 'config'; data: Buffer; size: Size }
  | { kind: 'key' | 'delta'; data: Buffer; ptsMicros: bigint };

const DEVICE_NAME_BYTES = 64;
const CODEC_HEADER_BYTES = 12;
const PACKET_HEADER_BYTES = 12;
const CONFIG_FLAG = 1n << 63n;
const KEY_FLAG = 1n << 62n;
const MAX_PACKET_BYTES = LIMITS.videoPacketMegabytes * MEGABYTE;

/**
 * Reads scrcpy's video socket, from after its dummy byte, until it ends. Big-endian:
 *
 *     device name [64]  codec [4]  width [4]  height [4]      once
 *     config:1 key:1 pts:62  length [4]  payload [length]     each packet
 */
export async function* readVideoPackets(reader: SocketReader): AsyncGenerator<VideoPacket> {
  // The size in this header is wrong after a rotation or an encoder's retry. Only the SPS counts.
  const opening = await reader.read(DEVICE_NAME_BYTES + CODEC_HEADER_BYTES);
  if (!opening) return;
  if (opening.toString('latin1', DEVICE_NAME_BYTES, DEVICE_NAME_BYTES + 4) !== 'h264') {
    throw new PlayproofError('stream-failed', 'the phone does not send H.264');
  }

  for (;;) {
    const header = await reader.read(PACKET_HEADER_BYTES);
    if (!header) return;
    const flags = header.readBigUInt64BE(0);
    const length = header.readUInt32BE(8);
    if (length > MAX_PACKET_BYTES) throw corrupt();
    const data = await reader.read(length);
    if (!data) return;

    if (flags & CONFIG_FLAG) yield { kind: 'config', data, size: sizeInConfig(data) };
    else yield { kind: flags & KEY_FLAG ? 'key' : 'delta', data, ptsMicros: flags % KEY_FLAG };
  }
}

export function sizeInConfig(config: Buffer): Size {
  try {
    const { croppedWidth, croppedHeight } = h264ParseConfiguration(config);
    return { width: croppedWidth, height: croppedHeight };
  } catch (cause) {
    throw corrupt(cause);
  }
}

function corrupt(cause?: unknown): PlayproofError {
  return new PlayproofError('stream-failed', 'the video stream is corrupt', { cause });
}
