import { Listeners } from '../../base/listeners.ts';
import { abortable, follow, untilAborted } from '../../base/waiting.ts';
import type { Notice } from '../../model/run-event.ts';
import { Turns } from '../../model/turns.ts';
import { type Call, noticesTo } from '../command.ts';
import type { OpenDevice } from '../devices/device-access.ts';
import { simulatorOptions } from '../devices/simulator-name.ts';
import type { Service, Workspace } from '../workspace.ts';

/** An agent may think for minutes between two calls, and expects its game where it left it. */
const IDLE_MS = 20 * 60_000;

/** A device as agents have it: kept open between their calls, with what those calls share. */
export class Seat {
  readonly notices = new Listeners<Notice>();
  readonly #parts = new Map<unknown, Service>();
  readonly #ending = new AbortController();
  readonly #actions = new Turns();
  #users = 0;
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(
    readonly open: OpenDevice,
    readonly workspace: Workspace,
  ) {
    follow(this.#ending, open.device.link.ended);
  }

  /** Aborts when the device is lost, has long been left alone, or the project closes. */
  get ended(): AbortSignal {
    return this.#ending.signal;
  }

  get isBusy(): boolean {
    return [...this.#parts.values()].some(({ isBusy }) => isBusy);
  }

  /** This seat's one instance of a class, made on first use. */
  part<Part extends object>(type: new (seat: Seat) => Part): Part {
    if (!this.#parts.has(type)) this.#parts.set(type, new type(this));
    return this.#parts.get(type) as Part;
  }

  /** Has the device to itself for `work`. Calls wait their turn, but a run's device is refused. */
  act<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    return this.#actions.take(() => {
      signal.throwIfAborted();
      return this.open.hold("an agent's action", work);
    });
  }

  async use<T>(work: () => Promise<T>): Promise<T> {
    this.#users++;
    try {
      return await work();
    } finally {
      this.#users--;
      this.#endWhenIdle();
    }
  }

  end(): void {
    this.#ending.abort();
  }

  /** Resolves once the seat has ended, and its parts have closed. */
  async live(): Promise<void> {
    this.#endWhenIdle();
    await untilAborted(this.ended).catch(() => {});
    clearTimeout(this.#idleTimer);
    await Promise.allSettled([...this.#parts.values()].map(async (part) => part.close?.()));
  }

  #endWhenIdle(): void {
    const check = (): void => (this.#users > 0 || this.isBusy ? this.#endWhenIdle() : this.end());
    if (this.#idleTimer) this.#idleTimer.refresh();
    else this.#idleTimer = setTimeout(check, IDLE_MS).unref();
  }
}

export class Seats implements Service {
  readonly #byAddress = new Map<string, Seat>();
  /** By the name that the device was asked for by, such as `sim`. */
  readonly #byName = new Map<string, Seat>();
  readonly #lives = new Set<Promise<void>>();
  readonly #closing = new AbortController();

  constructor(private readonly workspace: Workspace) {}

  get isBusy(): boolean {
    return [...this.#byAddress.values()].some(({ isBusy }) => isBusy);
  }

  get taken(): Seat[] {
    return [...this.#byAddress.values()];
  }

  get hasSimulator(): boolean {
    return [...this.#byName.keys()].some((name) => simulatorOptions(name) !== undefined);
  }

  /** Without a name, adb is asked each time: a second phone may have come since. */
  async take(name: string | undefined): Promise<Seat> {
    const known = name === undefined ? undefined : this.#byName.get(name);
    if (known && !known.ended.aborted) return known;
    const seat = await this.#open(name);
    if (name !== undefined) this.#byName.set(name, seat);
    return seat;
  }

  async close(): Promise<void> {
    this.#closing.abort();
    for (const seat of this.#byAddress.values()) seat.end();
    await Promise.all(this.#lives);
  }

  /** A seat holds many frames. */
  #forget(ended: Seat): void {
    for (const seats of [this.#byAddress, this.#byName]) {
      for (const [key, seat] of seats) if (seat === ended) seats.delete(key);
    }
  }

  async #open(device: string | undefined): Promise<Seat> {
    const devices = await this.workspace.devices();
    const { signal } = this.#closing;
    return new Promise((resolve, reject) => {
      let made: Seat | undefined;
      const onNotice = (notice: Notice): void => made?.notices.emit(notice);
      // The device stays open for as long as this work lasts, long after the caller has its seat.
      const life = devices
        .use({ device, needsStream: true, onNotice, signal }, async (open) => {
          signal.throwIfAborted();
          const { address } = open.device;
          const taken = this.#byAddress.get(address);
          if (taken && !taken.ended.aborted) return resolve(taken);
          made = new Seat(open, this.workspace);
          this.#byAddress.set(address, made);
          resolve(made);
          await made.live();
          this.#forget(made);
        })
        .catch(reject)
        .finally(() => this.#lives.delete(life));
      this.#lives.add(life);
    });
  }
}

/** Gives `work` the seat at a device, and passes the device's notices on to the caller. */
export async function withSeat<T>(
  call: Call,
  device: string | undefined,
  work: (seat: Seat) => Promise<T>,
): Promise<T> {
  const seat = await abortable(call.workspace.service(Seats).take(device), call.signal);
  const stopListening = seat.notices.add(noticesTo(call));
  return seat.use(() => work(seat)).finally(stopListening);
}

/** `withSeat`, for work that sends input or changes the device. */
export function actOnSeat<T>(
  call: Call,
  device: string | undefined,
  work: (seat: Seat) => Promise<T>,
): Promise<T> {
  return withSeat(call, device, (seat) => seat.act(call.signal, () => work(seat)));
}
