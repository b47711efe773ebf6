import { z } from 'zod';
import { boxSchema } from './sighting.ts';

export const roleSchema = z.enum([
  'button',
  'field',
  'checkbox',
  'switch',
  'radio',
  'tab',
  'slider',
  /** An entry of a list. */
  'item',
  'list',
  'text',
  'image',
  /** What a detector found in a game. */
  'object',
]);
export type Role = z.infer<typeof roleSchema>;

export const labelSourceSchema = z.enum([
  'text',
  'description',
  'hint',
  'resource_name',
  'ocr',
  'template',
  'yolo',
  'none',
]);
export type LabelSource = z.infer<typeof labelSourceSchema>;

export const regionSchema = z.enum([
  'status_bar',
  'top_bar',
  'content',
  'bottom_navigation',
  'side_navigation',
  'system_navigation',
  'dialog',
  'keyboard',
]);
export type ScreenRegion = z.infer<typeof regionSchema>;

export const controlSchema = z.object({
  /** From 1, in reading order. */
  index: z.int(),
  role: roleSchema,
  /** Empty where `label_source` is 'none'. */
  label: z.string(),
  label_source: labelSourceSchema,
  /** Unique on its screen. It holds no coordinates, so it outlasts scrolling and a new resolution. */
  semantic_key: z.string(),
  region: regionSchema,
  /** Empty for what is only there to be read. */
  actions: z.array(z.enum(['tap', 'long_press', 'type', 'scroll'])),
  /** In device pixels. */
  bbox: boxSchema,
  enabled: z.boolean(),
  /** Absent for what cannot be ticked. */
  checked: z.boolean().optional(),
  selected: z.boolean().optional(),
  focused: z.boolean().optional(),
  password: z.boolean().optional(),
  /** The app does not say that this takes a tap. It only looks as if it would. */
  inferred: z.boolean().optional(),
  /** The resource name, without its package. */
  id: z.string().optional(),
  /** The content description, where it is not the label. */
  description: z.string().optional(),
  /** What a field holds, unless it is a password. */
  value: z.string().optional(),
  /** The other words inside it. */
  detail: z.string().optional(),
  /** The title of the list row that it is part of. */
  row: z.string().optional(),
});
export type Control = z.infer<typeof controlSchema>;

export const describedScreenSchema = z.object({
  /** Outlasts changing numbers, scrolling and animation. A dialog has its own. */
  screen_id: z.string(),
  /** What tells this screen from others, sorted. `screenSimilarity` compares these. */
  landmarks: z.array(z.string()),
  package: z.string().nullable(),
  source: z.enum(['hierarchy', 'pixels']),
  size: z.tuple([z.number(), z.number()]),
  /** The dialog's, while one shows. */
  title: z.string().optional(),
  /** While a dialog shows, only its own controls are listed. */
  dialog: z.boolean(),
  controls: z.array(controlSchema),
  /** How many controls can be acted on, and how many of those have a label. */
  coverage: z.object({ actionable: z.int(), named: z.int() }),
  /** What limits this description, such as a dump that failed. */
  notes: z.array(z.string()),
});
export type DescribedScreen = z.infer<typeof describedScreenSchema>;

export const effectKindSchema = z.enum([
  'navigation',
  'dialog_appeared',
  'dialog_dismissed',
  'scrolled',
  'selection_changed',
  'content_changed',
  'no_visual_change',
]);
export type EffectKind = z.infer<typeof effectKindSchema>;

export const screenEffectSchema = z.object({
  kind: effectKindSchema,
  /** Labels, a dozen at most. */
  appeared: z.array(z.string()),
  disappeared: z.array(z.string()),
  /** Such as 'Wi-Fi: checked'. */
  changed: z.array(z.string()),
});
export type ScreenEffect = z.infer<typeof screenEffectSchema>;

export const crashSchema = z.object({
  type: z.enum(['crash', 'native_crash', 'anr', 'engine_exception', 'process_died']),
  package: z.string().nullable(),
  message: z.string(),
  /** The path of the report that holds its finding, where one was filed. */
  report: z.string().optional(),
});
export type Crash = z.infer<typeof crashSchema>;
