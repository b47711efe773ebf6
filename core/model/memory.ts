import { z } from 'zod';
import { controlSchema, describedScreenSchema } from './described-screen.ts';
import { formatVersion, nonEmpty } from './fields.ts';

// What is known of one app's screens and controls. docs/learning.md describes the file.

export const MEMORY_VERSION = 1;

export const MEMORY_LIMITS = {
  screens: 200,
  /** On each screen. */
  controls: 80,
  landmarks: 60,
  /** For which one control is skipped. */
  goals: 8,
  noteLength: 500,
  goalLength: 200,
  labelLength: 120,
};

export const harmSchema = z.enum(['deletes', 'pays', 'logs_out', 'uninstalls', 'password']);
export type Harm = z.infer<typeof harmSchema>;

export const refusalSchema = z.object({ harm: harmSchema, reason: z.string() });
/** Why a control is left alone. */
export type Refusal = z.infer<typeof refusalSchema>;

// The objects are loose, so that what a team adds to the file survives its next change.

export const knownControlSchema = z.looseObject({
  /** Its `semantic_key`. */
  key: nonEmpty,
  label: z.string().default(''),
  note: z.string().optional(),
  /** What using it has done, the latest last: kinds of effect, `crash` and `left_app`. */
  effects: z.array(z.string()).optional(),
  /** The id of the screen that it last led to. */
  leads_to: z.string().optional(),
  refused: refusalSchema.loose().optional(),
  /** The goals for which it is of no use. */
  skip_for: z.array(z.string()).optional(),
  /** Where a person touched it, in fractions of the screen. */
  at: z.tuple([z.number(), z.number()]).optional(),
});
export type KnownControl = z.infer<typeof knownControlSchema>;

const knownScreenSchema = z.looseObject({
  /** The `screen_id` under which it was first seen. */
  id: nonEmpty,
  title: z.string().optional(),
  dialog: z.boolean().default(false),
  note: z.string().optional(),
  /** The day on which something was last learnt here. */
  updated: z.string().default(''),
  landmarks: z.array(z.string()).default([]),
  /** All that was read on it in a demonstration. */
  words: z.array(z.string()).optional(),
  controls: z.array(knownControlSchema).default([]),
});
export type KnownScreen = z.infer<typeof knownScreenSchema>;

export const memoryFileSchema = z.looseObject({
  schema_version: formatVersion(MEMORY_VERSION),
  package: nonEmpty,
  screens: z.array(knownScreenSchema),
});
export type MemoryFile = z.infer<typeof memoryFileSchema>;

const recollectionSchema = z.object({
  note: z.string().optional(),
  effects: z.array(z.string()).optional(),
  /** A title, or else an id. */
  leads_to: z.string().optional(),
  refused: z.string().optional(),
  /** It has been found useless for the goal that was asked about. */
  skip: z.literal(true).optional(),
});
export type Recollection = z.infer<typeof recollectionSchema>;

/** A screen as it is described, with what is remembered of it. */
export const recalledScreenSchema = describedScreenSchema.extend({
  controls: z.array(controlSchema.extend({ memory: recollectionSchema.optional() })),
  memory: z.object({ note: z.string() }).optional(),
});
export type RecalledScreen = z.infer<typeof recalledScreenSchema>;
