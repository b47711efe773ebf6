import { h264ParseConfiguration } from '@yume-chan/scrcpy';
import {
  BufferTarget,
  EncodedPacket,
  EncodedVideoPacketSource,
  Mp4OutputFormat,
  Output,
} from 'mediabunny';
import type { Clip } from '../../device/video/video-ring.ts';

/** Pictures from before the clip are needed to decode it, so they flash by at this pace. */
const LEAST_GAP_MS = 1;

/** Wraps a clip's pictures as they are. Its index comes first, so it plays while it loads. */
export async function muxMp4({ config, size, pictures, from, to }: Clip): Promise<Uint8Array> {
  const target = new BufferTarget();
  const output = new Output({ format: new Mp4OutputFormat({ fastStart: 'in-memory' }), target });
  const track = new EncodedVideoPacketSource('avc');
  output.addVideoTrack(track);
  await output.start();

  const decoderConfig = {
    codec: codecOf(config),
    codedWidth: size.width,
    codedHeight: size.height,
  };
  let shownAt = 0;
  for (const [index, { data, isKey }] of pictures.entries()) {
    const nextAt = Math.max((pictures[index + 1]?.at ?? to) - from, shownAt + LEAST_GAP_MS);
    const bytes = index === 0 ? Buffer.concat([config, data]) : data;
    const seconds = (nextAt - shownAt) / 1000;
    const packet = new EncodedPacket(bytes, isKey ? 'key' : 'delta', shownAt / 1000, seconds);
    await track.add(packet, { decoderConfig });
    shownAt = nextAt;
  }
  await output.finalize();
  return new Uint8Array(target.buffer ?? new ArrayBuffer(0));
}

function codecOf(config: Uint8Array): string {
  const { profileIndex, constraintSet, levelIndex } = h264ParseConfiguration(config);
  return `avc1.${Buffer.from([profileIndex, constraintSet, levelIndex]).toString('hex')}`;
}
