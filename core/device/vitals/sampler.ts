import { type Clock, systemClock } from '../../base/clock.ts';
import type { VitalsSample } from '../../model/vitals.ts';
import { shapes } from '../shell/command-shapes.ts';
import type { Shell } from '../shell/shell.ts';
import { parseBatteryCelsius, parseMainPid, parseThermalCelsius } from './parsers.ts';
import { type Ask, ProcessProbe, type ProcessReading } from './process-probe.ts';

const READS_PER_TEMPERATURE = 10;

export interface VitalsReading {
  sample: VitalsSample;
  /** Whose vitals they are. Null while the app is not running. */
  process: Pick<ProcessReading, 'pid' | 'ageMs'> | null;
}

/** Measures an app across its restarts, and the phone. It is meant to be read once a second. */
export class VitalsSampler {
  #probe: ProcessProbe | undefined;
  #reads = 0;

  constructor(
    private readonly shell: Pick<Shell, 'text'>,
    private readonly clock: Clock = systemClock,
  ) {}

  /** Whatever the phone fails to tell is null. While the link is down, it waits. */
  async read(app: string | null, signal: AbortSignal): Promise<VitalsReading> {
    const ask: Ask = (command) => this.shell.text(command, signal).catch(() => '');
    const [process, celsius] = await Promise.all([
      app === null ? undefined : this.#readApp(app, ask),
      this.#reads++ % READS_PER_TEMPERATURE === 0 ? readTemperature(ask) : null,
    ]);
    return {
      sample: {
        fps: toTenths(process?.frames?.fps),
        long_frames: process?.frames?.longFrames ?? null,
        memory_mb: toTenths(process?.memoryMb),
        cpu_percent: toTenths(process?.cpuPercent),
        temperature_c: toTenths(celsius),
      },
      process: process ? { pid: process.pid, ageMs: process.ageMs } : null,
    };
  }

  async #readApp(app: string, ask: Ask): Promise<ProcessReading | undefined> {
    const reading = this.#probe?.app === app ? await this.#probe.read(ask) : undefined;
    if (reading?.isSeen) return reading;

    const pid = parseMainPid(await ask(shapes.pidsOf(app)));
    if (pid === reading?.pid) return reading;
    this.#probe = pid === null ? undefined : new ProcessProbe(app, pid, this.clock);
    return this.#probe?.read(ask);
  }
}

async function readTemperature(ask: Ask): Promise<number | null> {
  const battery = parseBatteryCelsius(await ask(shapes.battery()));
  return battery ?? parseThermalCelsius(await ask(shapes.thermal()));
}

function toTenths(value: number | null | undefined): number | null {
  return typeof value === 'number' ? Math.round(value * 10) / 10 : null;
}
