import type { Readable } from 'node:stream';

/** The other side closed the stream before sending what the protocol promised. */
export class StreamEnded extends Error {}

/** Reads exactly `length` bytes, and leaves the rest in the stream for its next owner. */
export async function readBytes(stream: Readable, length: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let missing = length;
  while (missing > 0) {
    const chunk = stream.read() as Buffer | null;
    if (chunk === null) {
      if (stream.readableEnded || stream.destroyed) throw new StreamEnded();
      await activity(stream);
      continue;
    }
    if (chunk.length > missing) stream.unshift(chunk.subarray(missing));
    chunks.push(chunk.subarray(0, missing));
    missing -= chunk.length;
  }
  return Buffer.concat(chunks);
}

/** Runs a conversation for which the end of the stream is a normal way to finish. */
export async function untilEnded(conversation: () => Promise<void>): Promise<void> {
  try {
    await conversation();
  } catch (error) {
    if (!(error instanceof StreamEnded)) throw error;
  }
}

function activity(stream: Readable): Promise<void> {
  const events = ['readable', 'end', 'close'];
  return new Promise((resolve) => {
    const wake = (): void => {
      for (const event of events) stream.off(event, wake);
      resolve();
    };
    for (const event of events) stream.on(event, wake);
  });
}

/** Ends a stream once its output is sent, discarding input so that the close is noticed. */
export function finish(stream: Readable & { end(): void }): void {
  stream.resume();
  stream.end();
}
