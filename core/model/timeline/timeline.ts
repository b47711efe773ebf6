import { z } from 'zod';
import { diagnosisSchema } from '../diagnosis.ts';
import { findingSchema, markSchema } from '../finding.ts';
import { deviceFactsSchema, endingSchema } from '../run-result.ts';
import { pointSchema } from '../sighting.ts';
import { vitalsSampleSchema } from '../vitals.ts';

export const TIMELINE_VERSION = 1;

/** An event that is worth a line. Times are in milliseconds since the run began. */
const momentSchema = z.object({
  t: z.number(),
  /** When it happened, where that was before it could be told. */
  at: z.number().optional(),
  kind: z.enum([
    'step',
    'action_failed',
    'popup',
    'popup_stuck',
    'back',
    'recovery',
    'skip',
    'handoff',
    'resume',
    'pause',
    'notice',
    'finding',
  ]),
  /** The node that it is about. For a timeout, that is the one which never showed. */
  node: z.string().nullable(),
  /** A step's number, a popup's name, the target of a jump, or a message. */
  text: z.string(),
  detail: z.string().optional(),
  /** The screen then, as a file of the run, and what to point out on it. */
  picture: z.string().optional(),
  /** A small one, for where a step's `picture` is gone, as in an export. */
  thumbnail: z.string().optional(),
  marks: z.array(markSchema).optional(),
  tap: pointSchema.optional(),
  finding: findingSchema.pick({ seq: true, type: true, severity: true }).optional(),
  diagnoses: z.array(diagnosisSchema).optional(),
});
export type Moment = z.infer<typeof momentSchema>;

const clipSchema = z.object({ file: z.string(), from: z.number(), to: z.number() });
export type Clip = z.infer<typeof clipSchema>;

/** `timeline.json`: what a viewer needs of a run, at a small part of its trace's size. */
export const timelineSchema = z.object({
  schema_version: z.literal(TIMELINE_VERSION),
  run_id: z.string(),
  task: z.string(),
  task_version: z.string().optional(),
  device: z.string(),
  screen: deviceFactsSchema.shape.screen,
  /** From the findings folder, with `/`. */
  folder: z.string(),
  started_at: z.string(),
  duration_ms: z.number(),
  /** Null while the run goes on, and where it was cut off. */
  ending: endingSchema.nullable(),
  moments: z.array(momentSchema),
  vitals: z.array(vitalsSampleSchema.extend({ t: z.number() })),
  clips: z.array(clipSchema),
});
export type Timeline = z.infer<typeof timelineSchema>;

/** Something that a past run's timeline lacks, or that no longer fits the project. */
export const gapSchema = z.object({
  code: z.enum([
    'trace-gone',
    'trace-damaged',
    'pictures-gone',
    'videos-gone',
    'frames-gone',
    'log-gone',
    'report-gone',
    'task-gone',
    'task-changed',
    'nodes-gone',
  ]),
  message: z.string(),
});
export type Gap = z.infer<typeof gapSchema>;
