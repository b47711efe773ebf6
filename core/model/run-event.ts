import { z } from 'zod';
import { diagnosisSchema } from './diagnosis.ts';
import { findingSchema, gatheredSchema } from './finding.ts';
import {
  actionResultSchema,
  appBuildSchema,
  deviceFactsSchema,
  endingSchema,
} from './run-result.ts';
import { mapAdditionSchema } from './screen-map.ts';
import { hitSchema, missSchema, pointSchema } from './sighting.ts';
import type { Recognition } from './task/recognition.ts';
import { budgetsSchema, vitalsSampleSchema } from './vitals.ts';

export const TRACE_VERSION = 1;

const arrivalSchema = z.enum(['direct', 'popup', 'back', 'recovery']);
/** What it took to enter a node. */
export type Arrival = z.infer<typeof arrivalSchema>;

const noticeSchema = z.object({ code: z.string(), message: z.string() });
/** Something about the device or the tool that the user should know, and that is no finding. */
export type Notice = z.infer<typeof noticeSchema>;

function event<Name extends string, Fields extends z.ZodRawShape>(
  name: Name,
  fields: Fields,
): z.ZodObject<{ event: z.ZodLiteral<Name> } & Fields> {
  return z.object({ event: z.literal(name), ...fields });
}

const node = z.string();
const candidates = z.array(node);
/** An action in words. */
const does = z.string().default('');

/** Where a paused run stands. */
export const pauseSchema = z.object({
  /** With `miss`, the wait for a node with a breakpoint, or for the next step, has timed out. */
  reason: z.enum(['breakpoint', 'step', 'request', 'miss']),
  /** The node that has been recognised, and whose action is next. Null in the middle of a wait. */
  node: node.nullable(),
  awaiting: candidates,
  hit: hitSchema.optional(),
  diagnoses: z.array(diagnosisSchema).optional(),
});
export type Pause = z.infer<typeof pauseSchema>;

const bodySchema = z.discriminatedUnion('event', [
  event('run_started', {
    schema_version: z.number(),
    run_id: z.string(),
    task: z.string(),
    device: z.string(),
    budgets: budgetsSchema.optional(),
    /** The run's own, from the findings folder and with `/`. */
    folder: z.string().optional(),
    task_version: z.string().optional(),
  }),
  event('device_described', { facts: deviceFactsSchema }),
  event('app_identified', { app: appBuildSchema }),
  event('vitals', { sample: vitalsSampleSchema }),
  event('agent_resume', { node }),
  event('wait_started', { candidates, timeout_ms: z.number() }),
  // At most one a poll interval for each candidate.
  event('miss', { node, miss: missSchema }),
  event('timed_out', { diagnosis: diagnosisSchema }),
  event('wait_ended', { attempts: z.array(z.tuple([node, z.number()])) }),
  event('node_recognized', {
    node,
    label: z.string(),
    hit: hitSchema,
    arrival: arrivalSchema,
    does,
    restarts: z.boolean().optional(),
  }),
  event('anchor_drifted', { node, drift_px: z.number() }),
  event('action', {
    node,
    type: z.string(),
    result: actionResultSchema,
    point: pointSchema.optional(),
  }),
  event('waited_still', { node, rounds: z.number(), still: z.boolean() }),
  event('popup_dismissed', { name: z.string(), ok: z.boolean(), hit: hitSchema, does }),
  event('back_fallback', { candidates }),
  event('timeout_recovery', { node, recovery: node }),
  event('bug_skip', { node: node.nullable(), target: node }),
  event('agent_handoff', { node }),
  event('paused', pauseSchema.shape),
  event('resumed', {
    paused_ms: z.number(),
    edited: z.boolean(),
    task_version: z.string().optional(),
  }),
  event('mapped', mapAdditionSchema.shape),
  event('finding', { finding: findingSchema }),
  event('notice', noticeSchema.shape),
  event('run_finished', endingSchema.shape),

  // These tell of files that are on disk, by paths from the run's folder. They can follow the end.
  event('evidence', { seq: z.number(), ...gatheredSchema.shape }),
  event('thumbnail', { step: z.number(), file: z.string() }),
  event('step_frame', { step: z.number(), file: z.string() }),
  // A part of the whole run's video, and the times in the run that it spans.
  event('footage', { file: z.string(), from: z.number(), to: z.number() }),
]);
export type RunEventBody = z.infer<typeof bodySchema>;

export function isEventName(name: string): boolean {
  return bodySchema.options.some(({ shape }) => shape.event.value === name);
}

/** `t` is in milliseconds since the run began. */
export const runEventSchema = bodySchema.and(z.object({ t: z.number(), time: z.string() }));

/** A line of `trace.jsonl`. Progress, reports and statistics are all folds over these. */
export type RunEvent = z.infer<typeof runEventSchema>;

/** With a node's hit or timeout: what was looked for, and the UI dump if that needed one. */
export interface Question {
  recognition: Recognition;
  dump?: string;
}
