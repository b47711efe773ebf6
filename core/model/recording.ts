import { z } from 'zod';
import { formatVersion, nonEmpty, unknownType } from './fields.ts';
import { touchSchema } from './touch.ts';

// The files of a recording on the phone. docs/recording.md describes them.

export const RECORDING_VERSION = 1;

const range = z.tuple([z.int(), z.int()]);

const touchscreenSchema = z.object({
  path: z.string().nullable(),
  name: z.string(),
  /** The least and the greatest raw value. */
  x: range,
  y: range,
});
export type Touchscreen = z.infer<typeof touchscreenSchema>;

export const calibrationSchema = z.object({
  schema_version: formatVersion(RECORDING_VERSION),
  /** These three are of the first touchscreen. */
  event_device: z.string().nullable(),
  max_x: z.int(),
  max_y: z.int(),
  /** At rotation 0. */
  screen_width: z.int(),
  screen_height: z.int(),
  calibrated_at: z.string(),
  /** Several can be listed while only one is live. */
  touchscreens: z.array(touchscreenSchema).default([]),
});
export type Calibration = z.infer<typeof calibrationSchema>;

const entrySchema = z.object({
  index: z.int(),
  pointer_frames: z.int(),
  t_offset_ms: z.number(),
  recorded_at: z.string(),
  images: z.object({
    before: nonEmpty,
    after: nonEmpty,
    anchor: nonEmpty,
    /** The same screen a moment sooner, where it was moving. */
    earlier: nonEmpty.optional(),
  }),
});

const TOUCH_TYPES = ['tap', 'long_press', 'swipe', 'multi_touch'] as const;

const [tap, longPress, swipe, multiTouch] = touchSchema.options;
const recordedTouchSchema = z.discriminatedUnion(
  'type',
  [
    tap.extend(entrySchema.shape),
    longPress.extend(entrySchema.shape),
    swipe.extend(entrySchema.shape),
    multiTouch.extend(entrySchema.shape),
  ],
  { error: (issue) => unknownType(issue, [...TOUCH_TYPES]) },
);
export type RecordedTouch = z.infer<typeof recordedTouchSchema>;

export const manifestSchema = z.object({
  schema_version: formatVersion(RECORDING_VERSION),
  device_id: z.string(),
  session_dir: z.string(),
  started_at: z.string(),
  stopped_at: z.string().nullable(),
  calibration: calibrationSchema,
  gesture_count: z.int(),
  gestures: z.array(recordedTouchSchema),
});
export type Manifest = z.infer<typeof manifestSchema>;

/** A recorded touch as commands tell of it: without its frames, and with its images' full paths. */
const touchSummarySchema = entrySchema.extend({
  type: z.enum(TOUCH_TYPES),
  params: z.record(z.string(), z.unknown()),
  down_point: z.tuple([z.int(), z.int()]),
  duration_ms: z.int(),
});
export type TouchSummary = z.infer<typeof touchSummarySchema>;

export const recordingStatusSchema = manifestSchema.omit({ schema_version: true }).extend({
  manifest_path: z.string(),
  gestures: z.array(touchSummarySchema),
  /** Why it has ended by itself, or may not be what was hoped for. */
  warning: z.string().optional(),
});
export type RecordingStatus = z.infer<typeof recordingStatusSchema>;
