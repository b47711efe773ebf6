import { z } from 'zod';
import {
  duration,
  formatVersion,
  fraction,
  language,
  nonEmpty,
  numeric,
  packageName,
} from './fields.ts';
import { allowListsSchema } from './policy.ts';
import { OCR_ENGINES } from './task/recognition.ts';

const CONFIG_VERSION = 1;
export const DEFAULT_MAX_STEPS = 50;

/** The sets that agents' tools come in. */
export const TOOL_SET_NAMES = [
  'devices',
  'perception',
  'screen',
  'actions',
  'authoring',
  'running',
  'recording',
  'monitor',
  'learning',
  'apps',
  'app_data',
] as const;
export type ToolSetName = (typeof TOOL_SET_NAMES)[number];

// Values may come from environment variables, which are always text.
const count = numeric(z.int().min(0));

const seconds = numeric(z.number().max(86_400));
const flag = z.preprocess(
  (value) => (typeof value === 'string' ? (z.stringbool().safeParse(value).data ?? value) : value),
  z.boolean(),
);

const engineSchema = z.strictObject({
  max_steps: numeric(z.int().min(1)).default(DEFAULT_MAX_STEPS),
  back_fallback: flag.default(true),
  back_fallback_change_threshold: fraction.default(0.01),
  rot_suspect_timeouts: count.default(2),
  target_settle_ms: duration.default(1500),
  input_grace_ms: duration.default(500),
  watchdog_blank_hold_ms: duration.default(2000),
  drift_tolerance_px: count.default(30),
});

const adbSchema = z.strictObject({
  timeout_s: seconds.refine((value) => value > 0, 'must be more than 0.').default(30),
  reconnect_s: seconds.refine((value) => value >= 0, 'must be at least 0.').default(10),
  wireless: z.array(z.string().trim()).default([]),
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

const quota = numeric(z.int());
const tags = z.array(z.string());

const logEvidenceSchema = z.strictObject({
  business_tags: tags.default(['[mygame]']),
  /** In place of the built-in list. */
  noise_tags: tags.optional(),
  extra_noise_tags: tags.default([]),
  noise_tag_quota: quota.default(15),
  tag_quota: quota.default(60),
  repeat_quota: quota.default(3),
});

const findingsSchema = z.strictObject({
  enabled: flag.default(true),
  output_dir: nonEmpty.optional(),
  retention_days: numeric(z.number()).default(14),
  export_dir: z.string().optional(),
  logcat: flag.default(true),
  log_tail_lines: numeric(z.int().min(1)).default(300),
  logcat_evidence: logEvidenceSchema.prefault({}),
  ignore_exceptions: z.array(nonEmpty).default([]),
  vitals: flag.default(true),
  video: flag.default(true),
  video_after_s: numeric(z.number().min(0).max(60)).default(3),
  video_segment_s: numeric(z.number().min(1)).default(60),
  video_whole_run: flag.default(false),
  node_frames: count.default(3),
  history: flag.default(true),
  history_window_s: numeric(z.number().min(1).max(3600)).default(60),
  /** Each is read on its own, so that a bad one is only skipped. */
  notifiers: z.array(z.unknown()).default([]),
  pcap: z.looseObject({ enabled: flag.default(false) }).prefault({}),
});

const replayCacheSchema = z.strictObject({
  enabled: flag.default(true),
  path: nonEmpty.optional(),
});

const sentinelSchema = z.strictObject({
  enabled: flag.default(true),
  blank_stddev: numeric(z.number().min(0)).default(8),
  blank_min_frames: numeric(z.int().min(1)).default(3),
  logcat_poll_interval_s: seconds.refine((value) => value > 0, 'must be more than 0.').default(5),
});

const inputSize = numeric(z.int().min(32).max(4096));
const providers = z.array(nonEmpty);

const modelSchema = z.strictObject({
  model: nonEmpty.optional(),
  conf: fraction.optional(),
  iou: fraction.optional(),
  input_size: inputSize.optional(),
  classes: z.union([z.array(nonEmpty), z.record(z.string().regex(/^\d+$/), nonEmpty)]).optional(),
  providers: providers.optional(),
});

const yoloSchema = modelSchema.extend({
  conf: fraction.default(0.25),
  iou: fraction.default(0.45),
  input_size: inputSize.default(640),
  providers: providers.default([]),
  models: z.record(z.string(), modelSchema).default({}),
});

/** Its other keys are for plug-ins. */
const sceneSchema = z.looseObject({
  game_packages: z.array(packageName).default([]),
  blank_stddev: numeric(z.number().min(0)).default(8),
  min_confidence: fraction.default(0.5),
});

const executionSchema = z.looseObject({
  default_swipe_duration_ms: duration.default(500),
  verify_steps: flag.default(false),
  verify_change_threshold: fraction.default(0.005),
});

const debugSchema = z.strictObject({
  enabled: flag.default(false),
  capture_after: flag.default(true),
  annotate: flag.default(true),
  save_top_candidates: count.default(3),
  output_dir: nonEmpty.optional(),
});

const ocrSchema = z.strictObject({
  engine: z.enum(OCR_ENGINES).optional(),
  lang: language.optional(),
});

/** A project's `config.yaml`. */
export const configSchema = z.strictObject({
  schema_version: formatVersion(CONFIG_VERSION),
  adb: adbSchema.prefault({}),
  capture: captureSchema.prefault({}),
  engine: engineSchema.prefault({}),
  findings: findingsSchema.prefault({}),
  templates: z.strictObject({ dir: nonEmpty.optional() }).prefault({}),
  ocr: ocrSchema.prefault({}),
  scene: sceneSchema.prefault({}),
  yolo: yoloSchema.prefault({}),
  execution: executionSchema.prefault({}),
  replay_cache: replayCacheSchema.prefault({}),
  sentinel: sentinelSchema.prefault({}),
  /** It can only narrow what the user's settings allow. */
  policy: allowListsSchema.prefault({}),
  locale: z.enum(['en', 'zh']).default('en'),
  app: z.looseObject({ run_log: flag.default(true) }).prefault({}),
  lint: z.strictObject({ strict: flag.default(false) }).prefault({}),
  mcp: z.strictObject({ disabled_sets: z.array(z.enum(TOOL_SET_NAMES)).default([]) }).prefault({}),
  recording: z.looseObject({ agent_sessions_dir: nonEmpty.optional() }).prefault({}),
  debug: debugSchema.prefault({}),
});
export type Config = z.infer<typeof configSchema>;
