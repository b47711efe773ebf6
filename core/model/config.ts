import { z } from 'zod';
import { formatVersion, fraction, milliseconds, nonEmpty, numeric, packageName } from './fields.ts';

export const CONFIG_VERSION = 1;

/** A section or key of an AutoPlayQA config that is accepted, and has no effect here yet. */
const unused = z.unknown().optional();

// Values may come from environment variables, which are always text.
const count = numeric(z.int().min(0));
const duration = numeric(milliseconds);
const seconds = numeric(z.number().max(86_400));
const flag = z.preprocess(
  (value) => (typeof value === 'string' ? (z.stringbool().safeParse(value).data ?? value) : value),
  z.boolean(),
);

const engineSchema = z.strictObject({
  max_steps: numeric(z.int().min(1)).default(50),
  back_fallback: flag.default(true),
  back_fallback_change_threshold: fraction.default(0.01),
  rot_suspect_timeouts: count.default(2),
  target_settle_ms: duration.default(1500),
  input_grace_ms: duration.default(500),
  watchdog_blank_hold_ms: duration.default(2000),
  drift_tolerance_px: unused,
});

const adbSchema = z.strictObject({
  timeout_s: seconds.refine((value) => value > 0, 'must be more than 0.').default(30),
  reconnect_s: seconds.refine((value) => value >= 0, 'must be at least 0.').default(10),
  wireless: unused,
});

const scrcpySchema = z.strictObject({
  max_fps: count.default(30),
  bit_rate: numeric(z.int().min(1)).default(8_000_000),
  max_size: count.default(0),
  server_jar: z.string().optional(),
});

const captureSchema = z.strictObject({
  backend: z.enum(['scrcpy', 'screencap']).default('scrcpy'),
  scrcpy: scrcpySchema.prefault({}),
});

const findingsSchema = z.looseObject({
  enabled: flag.default(true),
  output_dir: nonEmpty.optional(),
  logcat: flag.default(true),
});

/** A project's `config.yaml`. */
export const configSchema = z.strictObject({
  schema_version: formatVersion(CONFIG_VERSION),
  adb: adbSchema.prefault({}),
  capture: captureSchema.prefault({}),
  engine: engineSchema.prefault({}),
  findings: findingsSchema.prefault({}),
  templates: z.strictObject({ dir: nonEmpty.optional() }).prefault({}),
  scene: z.looseObject({ game_packages: z.array(packageName).default([]) }).prefault({}),
  execution: z.looseObject({ default_swipe_duration_ms: duration.default(500) }).prefault({}),
  locale: unused,
  app: unused,
  yolo: unused,
  replay_cache: unused,
  sentinel: unused,
  lint: unused,
  recording: unused,
  debug: unused,
});
export type Config = z.infer<typeof configSchema>;
