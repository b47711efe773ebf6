import { z } from 'zod';
import { findingSchema, severityCountsSchema } from './finding.ts';
import { nodeStatsSchema } from './node-stats.ts';
import { screenMapSchema } from './screen-map.ts';
import { hitSchema, pointSchema } from './sighting.ts';
import { budgetsSchema, vitalsSampleSchema } from './vitals.ts';

export const REPORT_VERSION = 1;

export const actionResultSchema = z.object({
  ok: z.boolean(),
  stdout: z.string(),
  stderr: z.string(),
});
export type ActionResult = z.infer<typeof actionResultSchema>;

export const OK: ActionResult = { ok: true, stdout: '', stderr: '' };

const stepSchema = z.object({
  node: z.string(),
  /** The node's step number, such as "3" or "3.1". */
  label: z.string(),
  /** Milliseconds since the run began. */
  t: z.number(),
  recognition: hitSchema,
  results: z.array(actionResultSchema),
  /** The action in words, such as `Tap "Buy" at [500, 764]`. Empty where there is none. */
  does: z.string().default(''),
  /** Where the action tapped, in device pixels. */
  tap: pointSchema.optional(),
  /** Present where the action starts the app afresh, so that earlier steps no longer matter. */
  restarts: z.literal(true).optional(),
  /** What had to be done first, in words: popups dismissed, and BACK. */
  preceded_by: z.array(z.string()).default([]),
  /** A small JPEG of the screen on which the node was recognised. */
  thumbnail: z.string().optional(),
});
export type Step = z.infer<typeof stepSchema>;

export const endingSchema = z.object({
  status: z.enum(['completed', 'failed', 'agent_required', 'stopped']),
  error: z.string().nullable(),
  /** Present where the phone or its link ended the run, and the game is not to blame. */
  cause: z.literal('device').optional(),
  handoff: z.object({ node: z.string(), instruction: z.string() }).nullable(),
});
export type Ending = z.infer<typeof endingSchema>;

export const deviceFactsSchema = z.object({
  /** Such as "Google Pixel 7". */
  model: z.string().nullable(),
  android: z.string().nullable(),
  /** At rotation 0. */
  screen: z.tuple([z.number(), z.number()]).nullable(),
});
export type DeviceFacts = z.infer<typeof deviceFactsSchema>;

export const appBuildSchema = z.object({
  package: z.string(),
  version_name: z.string().nullable(),
  version_code: z.number().nullable(),
});
export type AppBuild = z.infer<typeof appBuildSchema>;

const outcomeSchema = endingSchema.extend({
  run_id: z.string(),
  task: z.string(),
  device: z.string(),
  device_facts: deviceFactsSchema.nullable().default(null),
  app: appBuildSchema.nullable().default(null),
  started_at: z.string(),
  finished_at: z.string(),
  steps: z.array(stepSchema),
  findings: z.array(findingSchema),
  popups_dismissed: z.array(z.string()),
  node_stats: z.record(z.string(), nodeStatsSchema),
  vitals: z.array(vitalsSampleSchema.extend({ t: z.number() })).default([]),
  budgets: budgetsSchema.default({}),
  notices: z.array(z.object({ code: z.string(), message: z.string(), time: z.string() })),
  /** Of an exploration. */
  map: screenMapSchema.optional(),
});

/** `report.json`. Its paths are relative to its folder. */
export const runReportSchema = outcomeSchema.extend({
  schema_version: z.literal(REPORT_VERSION),
  /** A run is `interrupted` when its process died, and its report was made from its trace. */
  status: z.enum([...endingSchema.shape.status.options, 'interrupted']),
  counts: severityCountsSchema,
});
export type RunReport = z.infer<typeof runReportSchema>;

/** What the caller of a run gets. Its paths are absolute. */
export const runResultSchema = outcomeSchema.extend({
  /** Whether the run completed, whatever it found. */
  ok: z.boolean(),
  report: z.object({
    counts: severityCountsSchema,
    run_dir: z.string(),
    report_path: z.string().nullable(),
    report_html_path: z.string().nullable(),
    export_path: z.string().nullable(),
  }),
});
export type RunResult = z.infer<typeof runResultSchema>;
