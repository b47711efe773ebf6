import { z } from 'zod';
import { deviceFactsSchema } from './run-result.ts';

/** In the order in which they are tried. Input comes last, since a refusal of it closes the device. */
export const CHECK_IDS = [
  'adb',
  'device',
  'screen',
  'screenshot',
  'stream',
  'dump',
  'logcat',
  'vitals',
  'touch',
  'multi_touch',
  'text',
] as const;
export type CheckId = (typeof CHECK_IDS)[number];

const checkResultSchema = z.object({
  check: z.enum(CHECK_IDS),
  /** A `limited` one works in part, or through its fallback. */
  status: z.enum(['works', 'limited', 'broken', 'not_tried']),
  /** How long one use of the capability took. Null where none succeeded. */
  ms: z.number().nullable(),
  /** What was seen. */
  detail: z.string(),
  /** Null where nothing needs mending, or `detail` has said how. */
  remedy: z.string().nullable(),
});
export type CheckResult = z.infer<typeof checkResultSchema>;
export type CheckStatus = CheckResult['status'];

export const checkupSchema = z.object({
  verdict: z.enum(['healthy', 'limited', 'broken', 'no_device']),
  /** Null where no device could be opened. */
  device: deviceFactsSchema.extend({ serial: z.string() }).nullable(),
  checks: z.array(checkResultSchema),
  /** What a checkup leaves unproved. */
  caveat: z.string(),
});
export type Checkup = z.infer<typeof checkupSchema>;

export const CHECK_NAMES: Record<CheckId, string> = {
  adb: 'adb',
  device: 'Device',
  screen: 'Screen on',
  screenshot: 'Screenshot',
  stream: 'Video stream',
  dump: 'UI dump',
  logcat: 'Logcat',
  vitals: 'Vitals',
  touch: 'Touch',
  multi_touch: 'Multi-touch',
  text: 'Text',
};

export const STATUS_NAMES: Record<CheckStatus, string> = {
  works: 'works',
  limited: 'limited',
  broken: 'broken',
  not_tried: 'not tried',
};

export const VERDICT_SENTENCES: Record<Checkup['verdict'], string> = {
  healthy: 'Everything works.',
  limited: 'Tasks can run, with the limits above.',
  broken: 'Something is broken. Tasks that need it will fail.',
  no_device: 'No task can run until the first failure above is mended.',
};

export const INPUT_CAVEAT =
  'Nothing is pressed or typed. So the input checks show whether Android accepts input from this ' +
  'computer, but not whether a touch lands in the right place, or an app takes the text.';

export const BUNDLE_WARNING =
  "Look through it before you share it. It can hold the device's serial, a screenshot, and the " +
  'last lines that any app has logged, which may show names, messages or places.';
