import { expect, it } from 'vitest';
import { VitalsSeries } from './vitals-series.ts';

it('keeps a day of vitals small, with its worst second and all its long frames', () => {
  const series = new VitalsSeries();
  const withheld = { memory_mb: null, cpu_percent: null, temperature_c: null };
  for (let t = 1; t <= 86_400; t++) {
    series.add({ t, fps: t === 777 ? 3 : 60, long_frames: 1, ...withheld });
  }
  const { samples } = series;
  expect(samples).toHaveLength(2700);
  expect(samples.filter(({ fps }) => fps < 60)).toEqual([
    { t: 800, fps: 3, long_frames: 32, ...withheld },
  ]);
  expect(samples.reduce((sum, { long_frames }) => sum + long_frames, 0)).toBe(86_400);
});
