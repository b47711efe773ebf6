import { sleep } from '../core/base/waiting.ts';
import type { Size } from '../core/model/geometry.ts';
import type { VirtualClock } from './virtual-clock.ts';

const RESTART_MS = 4000;

interface Host {
  clock: VirtualClock;
  link: { downtimeMs: number };
}

/** A scripted phone's video stream, which can lag and stall. */
export class ScriptedStream {
  lagMs = 0;
  pictureSize: Size | null = null;
  #gapsMs = 0;
  #stall: { since: number; held?: () => void } | undefined;

  constructor(private readonly phone: Host) {}

  get unseenMs(): number {
    return this.phone.link.downtimeMs + this.#gapsMs;
  }

  /** Nothing arrives until somebody asks whether the stream is alive. */
  stall(): void {
    this.#stall = { since: this.phone.clock.now() };
  }

  carry(arrive: () => void): void {
    if (this.#stall) this.#stall.held = arrive;
    else arrive();
  }

  async confirm(time: number, signal: AbortSignal): Promise<void> {
    const { clock } = this.phone;
    const stall = this.#stall;
    if (!stall || stall.since >= time) return;
    await sleep(clock, RESTART_MS, signal);
    this.#stall = undefined;
    this.#gapsMs += clock.now() - stall.since;
    stall.held?.();
  }
}
