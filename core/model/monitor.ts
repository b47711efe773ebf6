import { z } from 'zod';
import { runResultSchema } from './run-result.ts';

/** The task that a sentinel's findings are filed under. */
export const SENTINEL_TASK = 'monitor_sentinel';

export const monitorFrameSchema = z.object({
  index: z.number(),
  path: z.string(),
  ts_ms: z.number(),
  width: z.number(),
  height: z.number(),
});
export type MonitorFrame = z.infer<typeof monitorFrameSchema>;

const sentinelStatusSchema = z.object({
  enabled: z.literal(true),
  device_id: z.string(),
  findings_count: z.number(),
  blank_episode_active: z.boolean(),
  blank_streak: z.number(),
  checked_frames: z.number(),
  /** Frames that were not inspected, because a run had the device. */
  gated_frames: z.number(),
  logcat_polls: z.number(),
  errors: z.number(),
  finalized: z.boolean(),
  blank_stddev: z.number(),
  blank_min_frames: z.number(),
  /** Once it has stopped, and if it found anything. */
  report: runResultSchema.shape.report.optional(),
});
export type SentinelStatus = z.infer<typeof sentinelStatusSchema>;

export const monitorStatusSchema = z.object({
  ok: z.literal(true),
  device_id: z.string(),
  running: z.boolean(),
  monitor_dir: z.string(),
  interval_ms: z.number(),
  max_frames: z.number(),
  full_resolution: z.boolean(),
  frames_total: z.number(),
  frames_on_disk: z.number(),
  /** Frames that were deleted unread. */
  dropped: z.number(),
  failures: z.number(),
  /** Why the monitor gave up. */
  latched_off: z.string().nullable(),
  /** Frames that took longer than the interval. */
  overruns: z.number(),
  /** Frames that could not be saved. */
  sink_errors: z.number(),
  last_capture_ms: z.number(),
  avg_capture_ms: z.number(),
  /** In seconds since 1970. */
  started_at: z.number(),
  stopped_at: z.number().nullable(),
  sentinel: z.discriminatedUnion('enabled', [
    z.object({ enabled: z.literal(false) }),
    sentinelStatusSchema,
  ]),
});
export type MonitorStatus = z.infer<typeof monitorStatusSchema>;
