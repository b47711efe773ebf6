import { z } from 'zod';
import {
  box,
  colorLevel,
  duration,
  fraction,
  nonEmpty,
  numeric,
  packageName,
  pixel,
} from '../fields.ts';
import { isObject } from '../json-value.ts';
import type { JsonPath } from '../problem.ts';
import { parseTolerantly } from '../tolerant-parse.ts';
import { patternFault } from './check-recognition.ts';
import { anchorOr, anchorSchema, type Recognition } from './recognition.ts';

// The params of the custom actions that need no plug-in.

const text = z.preprocess((value) => (typeof value === 'number' ? String(value) : value), nonEmpty);
const inputMethod = z
  .string()
  .regex(
    /^\w[\w.]*\/[\w.$]+$/,
    'must be an input method, such as "com.android.inputmethod.latin/.LatinIME".',
  );

const regularExpression = nonEmpty.superRefine((pattern, context) => {
  const message = patternFault(pattern);
  if (message) context.addIssue({ code: 'custom', message });
});

const placeSchema = z.strictObject({
  type: z.literal('place'),
  x: pixel.optional(),
  y: pixel.optional(),
  nx: fraction.optional(),
  ny: fraction.optional(),
});

/** Something to recognise, or else fractions of the screen, or else the task's pixels. */
export type Target = Recognition | z.infer<typeof placeSchema>;

const target = z.preprocess(
  (value) => (isObject(value) && value.type === undefined ? { ...value, type: 'place' } : value),
  anchorOr<Target>(placeSchema),
);

const COMPARISONS = ['same', 'different', 'greater', 'less'] as const;

export const DIRECTIONS = ['down', 'up', 'left', 'right'] as const;

export const BUILT_IN_SCHEMAS = {
  launch_app: z.strictObject({
    package: packageName,
    force_stop: z.boolean().default(false),
    settle_ms: duration.default(3000),
  }),
  stop_app: z.strictObject({ package: packageName }),
  restore_app_data: z.strictObject({ package: packageName, save: nonEmpty }),
  swipe_until: z.strictObject({
    recognition: anchorSchema,
    swipe: z.strictObject({
      x1: pixel,
      y1: pixel,
      x2: pixel,
      y2: pixel,
      duration_ms: duration.optional(),
    }),
    max_swipes: numeric(z.int().min(0)).default(5),
    settle_ms: duration.default(800),
  }),
  click_topmost_text: z.strictObject({
    expected: text,
    roi: box.optional(),
    threshold: fraction.default(0.65),
    order: z.enum(['top', 'bottom']).default('top'),
  }),
  ensure_checkbox: z.strictObject({
    probe: z.strictObject({ x: pixel, y: pixel }),
    tap: target,
    checked_rgb: z.tuple([colorLevel, colorLevel, colorLevel]).default([115, 206, 66]),
    tolerance: colorLevel.default(60),
    settle_ms: duration.default(1200),
  }),
  set_text_field: z.strictObject({
    field: target,
    text,
    clear: numeric(z.int().min(0).max(1000)).default(40),
    latin_ime: inputMethod.optional(),
    settle_ms: duration.default(1200),
  }),
  gm_command: z.strictObject({
    command: text,
    open: target,
    input_box: target,
    exec_button: anchorSchema,
    close: target,
    latin_ime: inputMethod.optional(),
    settle_ms: duration.default(1200),
  }),
  remember: z.strictObject({
    variable: nonEmpty,
    roi: box,
    pattern: regularExpression.optional(),
    timeout_ms: duration.default(3000),
  }),
  compare: z
    .strictObject({
      variable: nonEmpty,
      changed_by: numeric(z.number()).optional(),
      is: z.enum(COMPARISONS).optional(),
      roi: box.optional(),
      timeout_ms: duration.default(3000),
    })
    .refine(({ changed_by, is }) => changed_by !== undefined || is !== undefined, {
      path: ['is'],
      error: 'or "changed_by" must say what is expected.',
    }),
  scroll: z.strictObject({
    direction: z.enum(DIRECTIONS).default('down'),
    until: anchorSchema.optional(),
    timeout_ms: duration.default(10_000),
    settle_ms: duration.default(500),
  }),
  guard: z.strictObject({ recognition: anchorSchema, message: nonEmpty.optional() }),
  playing: z.strictObject({
    expected: text.optional(),
    package: packageName.optional(),
    timeout_ms: duration.default(10_000),
  }),
};

export type BuiltInName = keyof typeof BUILT_IN_SCHEMAS;
export type ParamsOf<Name extends BuiltInName> = z.infer<(typeof BUILT_IN_SCHEMAS)[Name]>;

export function isBuiltIn(name: string): name is BuiltInName {
  return Object.hasOwn(BUILT_IN_SCHEMAS, name);
}

/** What a built-in action looks for, each with its path in the params. */
export function recognitionsIn(name: string, written: unknown): [JsonPath, Recognition][] {
  if (!isBuiltIn(name)) return [];
  const { value } = parseTolerantly<object>(BUILT_IN_SCHEMAS[name], written);
  const parts = Object.entries(value ?? {}).filter(
    ([, part]) => isObject(part) && 'type' in part && part.type !== 'place',
  );
  const sought = parts.map(([key, part]): [JsonPath, Recognition] => [[key], part as Recognition]);
  // These read text without a recognition of their own.
  const readsText = name === 'click_topmost_text' || name === 'remember';
  if (!value || !readsText) return sought;
  const {
    roi,
    pattern,
    expected = pattern ?? '.',
  } = value as Partial<ParamsOf<'remember'> & { expected: string }>;
  return [[[], { type: 'ocr', expected, roi, threshold: 0, match: pattern ? 'regex' : 'fuzzy' }]];
}
