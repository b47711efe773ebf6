import type { VitalsSample } from './vitals.ts';

type Timed = VitalsSample & { t: number };

/** An hour's worth, at one a second. */
const MOST_SAMPLES = 3600;

/** A run's samples. A long run's are merged, keeping the worst, so that its report stays small. */
export class VitalsSeries {
  samples: Timed[] = [];
  /** How many readings make one sample, and how many the last one has so far. */
  #span = 1;
  #filled = 1;

  /** @param most An even number. */
  constructor(private readonly most = MOST_SAMPLES) {}

  add(reading: Timed): void {
    if (this.#filled === this.#span && this.samples.length === this.most) this.#halve();
    const open = this.#filled < this.#span ? this.samples.pop() : undefined;
    this.samples.push(open ? worstOf(open, reading) : reading);
    this.#filled = open ? this.#filled + 1 : 1;
  }

  #halve(): void {
    this.samples = this.samples.flatMap((sample, index, all) =>
      index % 2 === 0 ? worstOf(sample, all[index + 1] ?? sample) : [],
    );
    this.#span *= 2;
    this.#filled = this.#span;
  }
}

function worstOf(a: Timed, b: Timed): Timed {
  const merge = (
    metric: keyof VitalsSample,
    both: (x: number, y: number) => number,
  ): number | null =>
    a[metric] === null || b[metric] === null
      ? (a[metric] ?? b[metric])
      : both(a[metric], b[metric]);
  return {
    t: b.t,
    fps: merge('fps', Math.min),
    long_frames: merge('long_frames', (x, y) => x + y),
    memory_mb: merge('memory_mb', Math.max),
    cpu_percent: merge('cpu_percent', Math.max),
    temperature_c: merge('temperature_c', Math.max),
  };
}
