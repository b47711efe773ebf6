import type { Clock } from '../../base/clock.ts';
import { shapes, type ShellCommand } from '../shell/command-shapes.ts';
import { FrameMeter, type FrameRate } from './frame-meter.ts';
import {
  gameLayers,
  parseLayers,
  parsePresentTimes,
  parseProcessTimes,
  parsePssKb,
  type ProcessTimes,
} from './parsers.ts';

const READS_PER_MEMORY = 3;
/** An app that draws nothing is searched for a layer ever less often, down to this. */
const MOST_READS_PER_SEARCH = 8;
/** Over less, the kernel's ticks are too coarse. */
const SHORTEST_CPU_SPAN_MS = 200;

/** Runs a command. A failure is an empty answer. */
export type Ask = (command: ShellCommand) => Promise<string>;

export interface ProcessReading {
  pid: number;
  /** Where the phone hides it, the time since the process was first seen. */
  ageMs: number;
  /** False for a process that has ended, and on a phone that hides /proc. */
  isSeen: boolean;
  frames: FrameRate | null;
  cpuPercent: number | null;
  memoryMb: number | null;
}

/** Measures one process of an app. A read is one round trip, but for memory and a lost layer. */
export class ProcessProbe {
  readonly #firstSeenAt: number;
  #layer: { name: string; meter: FrameMeter } | undefined;
  #times: ProcessTimes | null = null;
  #reads = 0;
  #readsWithoutFrames = 0;

  constructor(
    readonly app: string,
    readonly pid: number,
    private readonly clock: Clock,
  ) {
    this.#firstSeenAt = clock.now();
  }

  async read(ask: Ask): Promise<ProcessReading> {
    if (this.#layer?.meter.isLive) this.#readsWithoutFrames = 0;
    else if (isSearchDue(this.#readsWithoutFrames++)) await this.#findLayer(ask);

    const answer = await ask(shapes.processActivity(this.pid, this.#layer?.name));
    const times = parseProcessTimes(answer);
    const cpuPercent = times && this.#times && cpuPercentBetween(this.#times, times);
    this.#times = times;

    const isMemoryDue = this.#reads++ % READS_PER_MEMORY === 0;
    const pssKb = isMemoryDue ? parsePssKb(await ask(shapes.memory(this.pid))) : null;
    return {
      pid: this.pid,
      ageMs: times?.ageMs ?? this.clock.now() - this.#firstSeenAt,
      isSeen: times !== null,
      frames: this.#layer?.meter.add(parsePresentTimes(answer)) ?? null,
      cpuPercent,
      memoryMb: pssKb && pssKb / 1024,
    };
  }

  /** Of several surfaces, each is tried in turn until one draws. */
  async #findLayer(ask: Ask): Promise<void> {
    const names = gameLayers(parseLayers(await ask(shapes.layers())), this.app);
    const name = names[names.indexOf(this.#layer?.name ?? '') + 1] ?? names[0];
    if (name === this.#layer?.name) return;
    this.#layer = name === undefined ? undefined : { name, meter: new FrameMeter() };
  }
}

function isSearchDue(readsWithoutFrames: number): boolean {
  return [1, 2, 4].includes(readsWithoutFrames) || readsWithoutFrames % MOST_READS_PER_SEARCH === 0;
}

function cpuPercentBetween(before: ProcessTimes, after: ProcessTimes): number | null {
  const spanMs = after.ageMs - before.ageMs;
  const usedMs = after.cpuMs - before.cpuMs;
  return spanMs < SHORTEST_CPU_SPAN_MS || usedMs < 0 ? null : (100 * usedMs) / spanMs;
}
