import { Duplex } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Phone } from '../phone/phone.ts';

const LATENCY_MS = 300;
const BYTES_PER_MS = 1000;
/** The buffers along the way take this much before the phone has to wait. */
const BUFFERED_MS = 500;

/** Opening a stream takes a round trip to the phone. */
export async function roundTrip({ faults }: Phone): Promise<void> {
  if (faults.has('slow-link')) await sleep(2 * LATENCY_MS);
}

/** The phone's end of a stream to the host, which under `slow-link` is poor Wi-Fi away. */
export function overLink(host: Duplex, { faults }: Phone): Duplex {
  if (!faults.has('slow-link')) return host;
  const toHost = new Lane();
  const toPhone = new Lane();
  const phoneEnd: Duplex = new Duplex({
    allowHalfOpen: false,
    read: () => {},
    write(chunk: Buffer, _, done) {
      const queuedMs = toHost.carry(chunk.length, () => host.writable && host.write(chunk));
      if (queuedMs > BUFFERED_MS) setTimeout(done, queuedMs - BUFFERED_MS);
      else done();
    },
  });
  phoneEnd.on('error', () => {});
  phoneEnd.once('finish', () => phoneEnd.destroy());
  phoneEnd.once('close', () => toHost.carry(0, () => host.end()));
  host.on('data', (chunk: Buffer) => toPhone.carry(chunk.length, () => phoneEnd.push(chunk)));
  host.once('close', () => toPhone.carry(0, () => phoneEnd.destroy()));
  host.resume();
  return phoneEnd;
}

/** One direction of a link. It keeps the order of what it carries. */
class Lane {
  #freeAt = 0;
  #lastArrival: Promise<unknown> = Promise.resolve();

  /** Returns how long the lane will now be busy. */
  carry(bytes: number, arrive: () => unknown): number {
    const now = performance.now();
    this.#freeAt = Math.max(this.#freeAt, now) + bytes / BYTES_PER_MS;
    const travel = sleep(this.#freeAt - now + LATENCY_MS);
    this.#lastArrival = this.#lastArrival.then(() => travel).then(arrive);
    return this.#freeAt - now;
  }
}
