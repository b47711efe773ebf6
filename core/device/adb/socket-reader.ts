import type { Duplex } from 'node:stream';
import { LIMITS } from '../../base/limits.ts';

/** Reads exact amounts from a socket, and knows when the socket has ended. */
export class SocketReader {
  readonly #incoming: AsyncIterator<Buffer>;
  #buffered: Buffer = Buffer.alloc(0);

  constructor(readonly socket: Duplex) {
    this.#incoming = socket[Symbol.asyncIterator]();
  }

  /** Null where the socket ends or breaks before that many bytes have come. */
  async read(length: number): Promise<Buffer | null> {
    const parts = [this.#buffered];
    let available = this.#buffered.length;
    while (available < length) {
      const chunk = await this.#nextChunk();
      if (!chunk) return null;
      parts.push(chunk);
      available += chunk.length;
    }
    const bytes = parts.length === 1 ? this.#buffered : Buffer.concat(parts);
    this.#buffered = bytes.subarray(length);
    return bytes.subarray(0, length);
  }

  /** Everything up to the end, or null where that is more than `limit` bytes. */
  async readAll(limit: number): Promise<Buffer | null> {
    const parts: Buffer[] = [];
    let length = 0;
    for await (const chunk of this.chunks()) {
      parts.push(chunk);
      length += chunk.length;
      if (length > limit) return null;
    }
    return Buffer.concat(parts);
  }

  /** Lines of text up to the end. Invalid UTF-8 is replaced, and an endless line is cut. */
  async *lines(): AsyncGenerator<string> {
    const decoder = new TextDecoder();
    let partial = '';
    for await (const chunk of this.chunks()) {
      const lines = (partial + decoder.decode(chunk, { stream: true })).split('\n');
      partial = cutLine(lines.pop() ?? '');
      for (const line of lines) yield cutLine(line).trimEnd();
    }
  }

  /** The rest, as it arrives. */
  async *chunks(): AsyncGenerator<Buffer> {
    let chunk: Buffer | null = this.#buffered;
    this.#buffered = Buffer.alloc(0);
    while (chunk) {
      yield chunk;
      chunk = await this.#nextChunk();
    }
  }

  async #nextChunk(): Promise<Buffer | null> {
    try {
      const next = await this.#incoming.next();
      return next.done ? null : next.value;
    } catch {
      // A reset says no more than an end does: the caller finds out why from the device's state.
      return null;
    }
  }
}

function cutLine(line: string): string {
  return line.slice(0, LIMITS.deviceLineCharacters);
}
