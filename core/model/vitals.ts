import { z } from 'zod';

/** A frame that stays on the display for longer counts in `long_frames`. */
export const LONG_FRAME_MS = 100;

/** Null where the phone did not say, which is never the same as 0. */
const reading = z.number().nullable();

/** How the app and the phone were doing since the sample before. */
export const vitalsSampleSchema = z.object({
  fps: reading,
  long_frames: reading,
  memory_mb: reading,
  /** Of one core, so it can pass 100. */
  cpu_percent: reading,
  temperature_c: reading,
});
export type VitalsSample = z.infer<typeof vitalsSampleSchema>;

const limit = z.number().min(0).optional();

/** A task's limits on its vitals. A breach is a finding. */
export const budgetsSchema = z.strictObject({
  min_fps: limit,
  /** In the whole run, not in a sample. */
  max_long_frames: limit,
  max_memory_mb: limit,
  max_memory_growth_mb: limit,
  max_cpu_percent: limit,
  max_temperature_c: limit,
});
export type Budgets = z.infer<typeof budgetsSchema>;
