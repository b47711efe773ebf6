import type { VitalsReading } from '../device/vitals/sampler.ts';
import { type Budgets, LONG_FRAME_MS, type VitalsSample } from '../model/vitals.ts';
import type { Journal } from './journal.ts';

/** A rate is judged by the best of this many samples in a row, so one hitch is no breach. */
const SUSTAINED_SAMPLES = 3;
/** Growth is never counted in a process's first moments, nor early on while it loads this fast. */
const START_UP = { leastMs: 3000, mostMs: 60_000, mbPerSecond: 10 };

/** Takes each reading, and returns the figure to hold against the limit, once there is one. */
type Gauge = (reading: VitalsReading) => number | null;

interface Rule {
  metric: keyof VitalsSample;
  /** What was missing, when the budget could not be checked. */
  needs: string;
  isFloor?: boolean;
  gauge(): Gauge;
  describe(value: number, limit: number): string;
}

const RULES: Record<keyof Budgets, Rule> = {
  min_fps: {
    metric: 'fps',
    needs: `frame rate for ${SUSTAINED_SAMPLES} seconds in a row`,
    isFloor: true,
    gauge: () => sustained('fps', Math.max),
    describe: (value, limit) =>
      `The frame rate stayed at or below ${value} FPS for ${SUSTAINED_SAMPLES} seconds; ` +
      `the budget is at least ${limit} FPS`,
  },
  max_long_frames: {
    metric: 'long_frames',
    needs: 'frame times',
    gauge: longFramesSoFar,
    describe: (value, limit) =>
      `${value} ${value === 1 ? 'frame' : 'frames'} took over ${LONG_FRAME_MS} ms; ` +
      `the budget is ${limit} in a run`,
  },
  max_memory_mb: {
    metric: 'memory_mb',
    needs: 'memory reading',
    gauge: () => latest('memory_mb'),
    describe: (value, limit) => `Memory (PSS) reached ${value} MB; the budget is ${limit} MB`,
  },
  max_memory_growth_mb: {
    metric: 'memory_mb',
    needs: "pair of memory readings after the app's start-up",
    gauge: memoryGrowth,
    describe: (value, limit) =>
      `Memory (PSS) grew by ${value} MB after start-up, which may be a leak; ` +
      `the budget is ${limit} MB`,
  },
  max_cpu_percent: {
    metric: 'cpu_percent',
    needs: `CPU load for ${SUSTAINED_SAMPLES} seconds in a row`,
    gauge: () => sustained('cpu_percent', Math.min),
    describe: (value, limit) =>
      `CPU load stayed at or above ${value}% of one core for ${SUSTAINED_SAMPLES} seconds; ` +
      `the budget is ${limit}%`,
  },
  max_temperature_c: {
    metric: 'temperature_c',
    needs: 'temperature',
    gauge: () => latest('temperature_c'),
    describe: (value, limit) => `The phone reached ${value} °C; the budget is ${limit} °C`,
  },
};

interface Check {
  budget: string;
  limit: number;
  rule: Rule;
  gauge: Gauge;
  state: 'unchecked' | 'kept' | 'exceeded';
}

/** Holds a run's vitals against its task's budgets. Each budget is a finding once at most. */
export class BudgetKeeper {
  readonly #checks: Check[];

  constructor(
    budgets: Partial<Record<string, number>>,
    private readonly journal: Journal,
  ) {
    this.#checks = Object.entries(RULES).flatMap(([budget, rule]): Check[] => {
      const limit = budgets[budget];
      if (limit === undefined) return [];
      return [{ budget, limit, rule, gauge: rule.gauge(), state: 'unchecked' }];
    });
  }

  get hasBudgets(): boolean {
    return this.#checks.length > 0;
  }

  check(reading: VitalsReading): void {
    for (const check of this.#checks) {
      const { budget, limit, rule, gauge } = check;
      const value = check.state === 'exceeded' ? null : gauge(reading);
      if (value === null) continue;
      const isExceeded = rule.isFloor ? value < limit : value > limit;
      check.state = isExceeded ? 'exceeded' : 'kept';
      if (!isExceeded) continue;
      this.journal.finding({
        type: 'budget_exceeded',
        severity: 'error',
        message: rule.describe(value, limit),
        extra: { budget, metric: rule.metric, limit, value },
      });
    }
  }

  reportUnchecked(): void {
    for (const { budget, rule, state } of this.#checks) {
      if (state !== 'unchecked') continue;
      this.journal.notice(
        'budget-unchecked',
        `The budget ${budget} was not checked: the run got no ${rule.needs}. ` +
          'The phone may not tell it, or the app did not run for long enough.',
      );
    }
  }
}

function latest(metric: keyof VitalsSample): Gauge {
  return ({ sample }) => sample[metric];
}

function sustained(metric: keyof VitalsSample, best: (...values: number[]) => number): Gauge {
  let streak: number[] = [];
  return ({ sample }) => {
    const value = sample[metric];
    streak = value === null ? [] : [...streak, value].slice(-SUSTAINED_SAMPLES);
    return streak.length === SUSTAINED_SAMPLES ? best(...streak) : null;
  };
}

function longFramesSoFar(): Gauge {
  let total = 0;
  return ({ sample }) => (sample.long_frames === null ? null : (total += sample.long_frames));
}

function memoryGrowth(): Gauge {
  let last: { pid: number; ageMs: number; mb: number } | undefined;
  let baselineMb = 0;
  return ({ sample: { memory_mb: mb }, process }) => {
    if (mb === null || !process || process.ageMs < START_UP.leastMs) return null;
    const before = last?.pid === process.pid ? last : undefined;
    last = { ...process, mb };
    const isLoading =
      before &&
      before.ageMs < START_UP.mostMs &&
      mb - before.mb > (START_UP.mbPerSecond * (process.ageMs - before.ageMs)) / 1000;
    if (before && !isLoading) return Math.round((mb - baselineMb) * 10) / 10;
    baselineMb = mb;
    return null;
  };
}
