import { z } from 'zod';
import { findingSchema, severitySchema } from './finding.ts';
import { nodeStatsSchema } from './node-stats.ts';
import { hitSchema } from './sighting.ts';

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
});
export type Step = z.infer<typeof stepSchema>;

const endingSchema = z.object({
  status: z.enum(['completed', 'failed', 'agent_required', 'stopped']),
  error: z.string().nullable(),
  /** Present where the phone or its link ended the run, and the game is not to blame. */
  cause: z.literal('device').optional(),
  handoff: z.object({ node: z.string(), instruction: z.string() }).nullable(),
});
export type Ending = z.infer<typeof endingSchema>;

const countsSchema = z.partialRecord(severitySchema, z.number());

const outcomeSchema = endingSchema.extend({
  run_id: z.string(),
  task: z.string(),
  device: z.string(),
  started_at: z.string(),
  finished_at: z.string(),
  steps: z.array(stepSchema),
  findings: z.array(findingSchema),
  popups_dismissed: z.array(z.string()),
  node_stats: z.record(z.string(), nodeStatsSchema),
  notices: z.array(z.object({ code: z.string(), message: z.string(), time: z.string() })),
});

/** `report.json`. Its paths are relative to its folder. */
export const runReportSchema = outcomeSchema.extend({
  schema_version: z.literal(REPORT_VERSION),
  counts: countsSchema,
});
export type RunReport = z.infer<typeof runReportSchema>;

/** What the caller of a run gets. Its paths are absolute. */
export const runResultSchema = outcomeSchema.extend({
  /** Whether the run completed, whatever it found. */
  ok: z.boolean(),
  report: z.object({
    counts: countsSchema,
    run_dir: z.string(),
    report_path: z.string().nullable(),
    report_html_path: z.string().nullable(),
    export_path: z.string().nullable(),
  }),
});
export type RunResult = z.infer<typeof runResultSchema>;
