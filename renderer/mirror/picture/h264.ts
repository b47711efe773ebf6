const SPS = 7;

/** A WebCodecs configuration for an Annex B stream, from its SPS and PPS. */
export function decoderConfigOf(
  config: Uint8Array,
  hardwareAcceleration: HardwareAcceleration,
): VideoDecoderConfig {
  const header = config.findIndex(
    (byte, at) => config[at - 2] === 0 && config[at - 1] === 1 && (byte & 0x1f) === SPS,
  );
  const profileAndLevel = [...config.subarray(header + 1, header + 4)]
    .map((byte) => byte.toString(16).padStart(2, '0'))
    .join('');
  return { codec: `avc1.${profileAndLevel}`, hardwareAcceleration, optimizeForLatency: true };
}

/** With `config` it is a key frame, which carries its SPS and PPS in front. */
export function chunkOf(
  picture: Uint8Array,
  config: Uint8Array | null,
  timestamp: number,
): EncodedVideoChunk {
  if (!config) return new EncodedVideoChunk({ type: 'delta', timestamp, data: picture });
  const data = new Uint8Array(config.length + picture.length);
  data.set(config);
  data.set(picture, config.length);
  return new EncodedVideoChunk({ type: 'key', timestamp, data });
}

/** The last of a run of pictures that begins with a key frame. */
export async function decodeLast(
  config: Uint8Array,
  pictures: Uint8Array[],
  acceleration: HardwareAcceleration,
): Promise<VideoFrame> {
  let last: VideoFrame | undefined;
  const decoder = new VideoDecoder({
    output(frame) {
      last?.close();
      last = frame;
    },
    // `flush` rejects with the same error.
    error: () => {},
  });
  decoder.configure(decoderConfigOf(config, acceleration));
  pictures.forEach((data, at) => decoder.decode(chunkOf(data, at === 0 ? config : null, at)));
  await decoder.flush();
  decoder.close();
  if (!last) throw new DOMException('The video holds no picture.', 'EncodingError');
  return last;
}
