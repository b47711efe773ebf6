import { Duplex } from 'node:stream';

type Send = (command: 'OKAY' | 'WRTE' | 'CLSE', payload?: Buffer) => void;

/** One of the streams that share an adbd connection. Each way, one write is in flight at a time. */
export class AdbdStream extends Duplex {
  readonly #send: Send;
  readonly #maxPayload: number;
  #onAcknowledged: (() => void) | undefined;
  #owesAcknowledgement = false;

  constructor(send: Send, maxPayload: number) {
    super({ allowHalfOpen: false });
    this.#send = send;
    this.#maxPayload = maxPayload;
  }

  /** The host wrote. It is told to go on only once there is room. */
  receive(payload: Buffer): void {
    if (this.push(payload)) this.#send('OKAY');
    else this.#owesAcknowledgement = true;
  }

  /** The host took our last write. */
  acknowledge(): void {
    const next = this.#onAcknowledged;
    this.#onAcknowledged = undefined;
    next?.();
  }

  override _read(): void {
    if (this.#owesAcknowledgement) this.#send('OKAY');
    this.#owesAcknowledgement = false;
  }

  override _write(chunk: Buffer, encoding: BufferEncoding, done: () => void): void {
    const rest = chunk.subarray(this.#maxPayload);
    this.#onAcknowledged = rest.length > 0 ? () => this._write(rest, encoding, done) : done;
    this.#send('WRTE', chunk.subarray(0, this.#maxPayload));
  }

  /** The protocol has no half-close. */
  override _final(done: () => void): void {
    done();
    this.destroy();
  }

  override _destroy(_error: Error | null, done: () => void): void {
    this.#send('CLSE');
    done();
  }
}
