import type { Duplex } from 'node:stream';
import { Signal } from './signal.ts';

export const LINK_STATES = ['absent', 'unauthorized', 'offline', 'device'] as const;
export type LinkState = (typeof LINK_STATES)[number];

/** The cable, the streams that run through it, and the adb server at its other end. */
export class Link {
  readonly changed = new Signal();
  readonly #streams = new Set<Duplex>();
  /** The adb server's clients. Null while that server is down. */
  #clients: Set<Duplex> | null = new Set();
  #state: LinkState = 'device';

  get state(): LinkState {
    return this.#state;
  }

  set(state: LinkState): void {
    if (state === this.#state) return;
    this.#state = state;
    if (state !== 'device') this.dropStreams();
    this.changed.emit();
  }

  carry(stream: Duplex): void {
    this.#streams.add(stream);
    stream.once('close', () => this.#streams.delete(stream));
  }

  /** False where there is no server to take it. */
  admit(client: Duplex): boolean {
    const clients = this.#clients?.add(client);
    client.once('close', () => clients?.delete(client));
    return clients !== undefined;
  }

  stopServer(): void {
    for (const client of this.#clients ?? []) client.destroy();
    this.#clients = null;
  }

  startServer(): void {
    this.#clients ??= new Set();
  }

  dropStreams(): void {
    for (const stream of this.#streams) stream.destroy();
  }
}
