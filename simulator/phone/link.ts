import type { Duplex } from 'node:stream';
import { Signal } from './signal.ts';

export const LINK_STATES = ['absent', 'unauthorized', 'offline', 'device'] as const;
export type LinkState = (typeof LINK_STATES)[number];

/** The cable, and the streams that run through it. */
export class Link {
  readonly changed = new Signal();
  readonly #streams = new Set<Duplex>();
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

  dropStreams(): void {
    for (const stream of this.#streams) stream.destroy();
  }
}
