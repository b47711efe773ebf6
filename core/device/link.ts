import { setMaxListeners } from 'node:events';
import { systemClock } from '../base/clock.ts';
import { hasCode, PlayproofError } from '../base/errors.ts';
import { Listeners } from '../base/listeners.ts';
import { Pulse, sleep } from '../base/waiting.ts';
import type { Notice } from '../model/run-event.ts';
import type { AdbServer } from './adb/adb-server.ts';
import { ABSENT, adviceFor, NO_SERVER, READY } from './adb/device-list.ts';
import { RoundTrips } from './lag.ts';

const TRACK_RETRY_MS = 250;
/** An adb that has killed the server usually starts its own, and is given this long to. */
const SERVER_PATIENCE_MS = 2000;
/** A stream breaks a moment before adb notices that its device has gone. */
const DROP_NOTICE_MS = 300;

/** Follows one device through unplugging and return, and gives it up after `reconnectMs`. */
export class Link {
  readonly notices = new Listeners<Notice>();
  readonly roundTrips = new RoundTrips();
  readonly #ended = new AbortController();
  readonly #changed = new Pulse(systemClock);
  #state = READY;
  #drops = 0;
  #earlierDowntimeMs = 0;
  #outage: { since: number; cancelGivingUp: () => void } | null = null;

  constructor(
    private readonly adb: AdbServer,
    readonly serial: string,
    private readonly reconnectMs: number,
  ) {
    // A mirror, an agent and a run can all wait on one device.
    setMaxListeners(0, this.ended);
    this.#track().catch((error: unknown) => this.end(error));
  }

  /** Aborts, with the reason, once the device can no longer be used. */
  get ended(): AbortSignal {
    return this.#ended.signal;
  }

  /** How often the link has gone down. */
  get drops(): number {
    return this.#drops;
  }

  /** All the time that the link has been down. It must not count against the game. */
  get downtimeMs(): number {
    const current = this.#outage ? systemClock.now() - this.#outage.since : 0;
    return this.#earlierDowntimeMs + current;
  }

  async whenUp(signal: AbortSignal): Promise<void> {
    await this.#changed.until(() => !this.#outage || this.ended.aborted, Infinity, signal);
    this.ended.throwIfAborted();
  }

  /** After a failure: whether the link is the cause. `drops` is the count from before the call. */
  droppedSince(drops: number, signal: AbortSignal): Promise<boolean> {
    const dropped = (): boolean => this.#drops > drops || this.#outage !== null;
    return this.#changed.until(dropped, systemClock.now() + DROP_NOTICE_MS, signal);
  }

  /** Runs a call that is safe to repeat, and repeats it after each drop of the link. */
  async repeating<T>(signal: AbortSignal, call: () => Promise<T>): Promise<T> {
    for (;;) {
      await this.whenUp(signal);
      const drops = this.#drops;
      try {
        return await call();
      } catch (error) {
        if (!(await this.#isToBlame(error, drops, signal))) throw error;
      }
    }
  }

  /** Runs a call that must never happen twice, such as a tap. */
  async once<T>(signal: AbortSignal, call: () => Promise<T>): Promise<T> {
    await this.whenUp(signal);
    const drops = this.#drops;
    try {
      return await call();
    } catch (cause) {
      if (!(await this.#isToBlame(cause, drops, signal))) throw cause;
      const message =
        `The connection to ${this.serial} was lost while input was being sent. ` +
        'Check the cable or the Wi-Fi link, and run again.';
      throw new PlayproofError('device-lost', message, { cause });
    }
  }

  end(reason: unknown): void {
    this.#outage?.cancelGivingUp();
    this.#ended.abort(reason);
    this.#changed.fire();
  }

  async #isToBlame(error: unknown, drops: number, signal: AbortSignal): Promise<boolean> {
    if (!hasCode(error, 'device-failed', 'adb-unavailable')) return false;
    return this.droppedSince(drops, signal);
  }

  async #track(): Promise<void> {
    let restartAt = Infinity;
    for (;;) {
      try {
        if (systemClock.now() >= restartAt) await this.adb.ensureRunning(this.ended);
        for await (const devices of this.adb.trackDevices(this.ended)) {
          const state = devices.find(({ serial }) => serial === this.serial)?.state ?? ABSENT;
          // A new server has forgotten the phones that were connected by address.
          if (this.#state === NO_SERVER && state === ABSENT)
            this.adb.reconnect(this.serial, this.ended).catch(() => {});
          this.#update(state);
        }
      } catch {
        // The adb server itself has gone.
      }
      if (this.#state !== NO_SERVER) restartAt = systemClock.now() + SERVER_PATIENCE_MS;
      this.#update(NO_SERVER);
      await sleep(systemClock, TRACK_RETRY_MS, this.ended);
    }
  }

  #update(state: string): void {
    if (state === this.#state || this.ended.aborted) return;
    this.#state = state;

    if (state === READY) {
      this.#endOutage();
    } else {
      this.#outage ??= this.#beginOutage();
      this.notices.emit({ code: `device-${state}`, message: `${this.serial} ${adviceFor(state)}` });
    }
    this.#changed.fire();
  }

  #beginOutage(): { since: number; cancelGivingUp: () => void } {
    this.#drops++;
    const since = systemClock.now();
    const cancelGivingUp = systemClock.at(since + this.reconnectMs, () => {
      const message =
        `The connection to ${this.serial} was lost, and was not back within ` +
        `${this.reconnectMs / 1000} s. It ${adviceFor(this.#state)}`;
      this.end(new PlayproofError('device-lost', message));
    });
    return { since, cancelGivingUp };
  }

  #endOutage(): void {
    const gapMs = this.downtimeMs - this.#earlierDowntimeMs;
    this.#earlierDowntimeMs += gapMs;
    this.#outage?.cancelGivingUp();
    this.#outage = null;
    const message = `${this.serial} is back. Its screen was not seen for ${(gapMs / 1000).toFixed(1)} s.`;
    this.notices.emit({ code: 'device-back', message });
  }
}
