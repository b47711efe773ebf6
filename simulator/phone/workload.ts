export const VSYNC_MS = 1000 / 60;

/** A new surface stays empty for this long, and its second frame is as late again. */
const FIRST_FRAME_VSYNCS = 12;
/** While the app stutters, only these vsyncs of every 24 get a frame. */
const STUTTER = { cycle: 24, presented: [0, 9, 12] };
const MEMORY_MB = { atStart: 60, loaded: 310, wobble: 1.5, most: 3000 };
const LOADING_MS = 2000;
const CORES = { usual: 0.45, wobble: 0.06, stuttering: 0.7 };
const WOBBLE_MS = 1100;

/**
 * What a process costs the phone. It is a function of time alone, so a busy host changes nothing.
 * Times are those of `performance.now()`.
 */
export class Workload {
  /** When the app last got a new surface. */
  shownAt: number;
  frozenAt = Infinity;
  leakMbPerSecond = 0;
  #stutter = { from: Infinity, ms: 0 };
  #lastDrawn: number | undefined;

  constructor(readonly startedAt: number) {
    this.shownAt = startedAt;
  }

  stutter(from: number, ms: number): void {
    this.#stutter = { from, ms };
  }

  /** When the last `count` frames reached the display, oldest first. */
  presentTimes(now: number, count: number): number[] {
    const first = Math.ceil(this.shownAt / VSYNC_MS) + FIRST_FRAME_VSYNCS;
    const times: number[] = [];
    let vsync = Math.floor(Math.min(now, this.frozenAt) / VSYNC_MS);
    for (; vsync >= first && times.length < count; vsync--) {
      const time = vsync * VSYNC_MS;
      const isLoading = vsync > first && vsync < first + FIRST_FRAME_VSYNCS;
      const isDropped = this.#stutters(time) && !STUTTER.presented.includes(vsync % STUTTER.cycle);
      if (!isLoading && !isDropped) times.unshift(time);
    }
    return times;
  }

  /** Whether the picture may move on now. It stands still for the frames that are dropped. */
  takeFrame(now: number): boolean {
    if (!this.#stutters(now)) return true;
    const [latest] = this.presentTimes(now, 1);
    const isNew = latest !== this.#lastDrawn;
    this.#lastDrawn = latest;
    return isNew;
  }

  memoryKb(now: number): number {
    const { atStart, loaded, wobble, most } = MEMORY_MB;
    const age = this.#activeMs(now);
    const assets = (loaded - atStart) * Math.min(1, age / LOADING_MS);
    const leaked = (this.leakMbPerSecond * age) / 1000;
    const megabytes = atStart + assets + leaked + wobble * Math.sin(age / WOBBLE_MS);
    return Math.round(Math.min(megabytes, most) * 1024);
  }

  /** Processor time used so far, over all cores. */
  cpuMs(now: number): number {
    const age = this.#activeMs(now);
    const stuttered = Math.min(Math.max(now - this.#stutter.from, 0), this.#stutter.ms);
    const wobble = CORES.wobble * WOBBLE_MS * Math.sin(age / WOBBLE_MS);
    return CORES.usual * age + wobble + CORES.stuttering * stuttered;
  }

  #activeMs(now: number): number {
    return Math.min(now, this.frozenAt) - this.startedAt;
  }

  #stutters(time: number): boolean {
    return time >= this.#stutter.from && time < this.#stutter.from + this.#stutter.ms;
  }
}
