import { z } from 'zod';
import { LIMITS } from '../../base/limits.ts';
import { findingSchema, severityCountsSchema } from '../finding.ts';
import { endingSchema } from '../run-result.ts';
import { POLICIES } from './suite.ts';

export const SUITE_REPORT_VERSION = 1;

/** One attempt at a case, or a case that was skipped. */
export const attemptSchema = z.object({
  case: z.string(),
  /** The case's place in the suite, from 1. It tells repeats apart. */
  index: z.number(),
  /** From 1. It is 0 for a skipped case. */
  attempt: z.number(),
  /** The serial of the device that played it. */
  device: z.string().optional(),
  /** Where each device plays every case: whose turn this is, played or skipped. */
  only_on: z.string().optional(),
  boot: z.enum(['full', 'resume']).nullable(),
  status: z.enum([...endingSchema.shape.status.options, 'error', 'skipped']),
  /** Present where the phone or its link ended the attempt. Its status is then `error`. */
  cause: endingSchema.shape.cause,
  ok: z.boolean(),
  /** Null where the landing was not looked for. */
  landed: z.boolean().nullable(),
  landing_reason: z.string().nullable(),
  /** What showed instead of the landing. */
  landing_screenshot: z.string().nullable(),
  duration_s: z.number(),
  /** The time it took to reach `case_entry`. */
  boot_s: z.number().nullable(),
  steps: z.number(),
  error: z.string().nullable(),
  findings_count: z.number(),
  severity_counts: severityCountsSchema,
  findings: z.array(findingSchema.pick({ type: true, severity: true, node: true, message: true })),
  report_path: z.string().nullable(),
  report_html_path: z.string().nullable(),
  export_path: z.string().nullable(),
  handoff: endingSchema.shape.handoff,
  /** Whether another attempt followed. */
  retried: z.boolean(),
});
export type Attempt = z.infer<typeof attemptSchema>;
export type Boot = NonNullable<Attempt['boot']>;

/** The same attempt, with each of its paths changed. */
export function withPaths(attempt: Attempt, change: (path: string) => string): Attempt {
  const changed = (path: string | null): string | null => path && change(path);
  return {
    ...attempt,
    landing_screenshot: changed(attempt.landing_screenshot),
    report_path: changed(attempt.report_path),
    report_html_path: changed(attempt.report_html_path),
    export_path: changed(attempt.export_path),
  };
}

const summarySchema = z.object({
  // By case.
  cases: z.number(),
  cases_passed: z.number(),
  flaky: z.number(),
  // By attempt.
  total: z.number(),
  runs: z.number(),
  completed: z.number(),
  failed: z.number(),
  device_problems: z.number(),
  agent_required: z.number(),
  skipped: z.number(),
  retries: z.number(),
  findings: z.number(),
  severity_counts: severityCountsSchema,
  full_boots: z.number(),
  boots_skipped: z.number(),
  boot_s_avg: z.number().nullable(),
  estimated_saved_s: z.number(),
  duration_s: z.number(),
});
export type SuiteSummary = z.infer<typeof summarySchema>;

/** One of several machines that share a suite. `index` is from 1. */
export const shardSchema = z.object({
  index: z.int().min(1),
  count: z.int().min(1).max(LIMITS.suiteCases),
});
export type Shard = z.infer<typeof shardSchema>;

/** What stands for several devices, where a result names one. */
export function nameOfDevices(serials: string[]): string {
  return [...new Set(serials)].join(', ');
}

const outcomeSchema = z.object({
  /** Whether each case's last attempt completed and landed, whatever it found. */
  ok: z.boolean(),
  /** `done` says that it reached the end. `unfinished` is on disk while it runs, or after a kill. */
  status: z.enum(['done', 'aborted', 'stopped', 'device_problem', 'unfinished']),
  suite: z.string(),
  device_id: z.string(),
  policy: z.enum(POLICIES),
  max_retries: z.number(),
  resume_after: z.string().nullable(),
  started_at: z.string(),
  ended_at: z.string(),
  duration_s: z.number(),
  aborted_at: z.string().nullable(),
  /** `listed` names every case of the suite, also those of the other shards. */
  shard: shardSchema.extend({ listed: z.array(z.string()) }).optional(),
  cases: z.array(attemptSchema),
  summary: summarySchema,
});
export type SuiteOutcome = z.infer<typeof outcomeSchema>;

const storedTime = z
  .string()
  .refine((text) => !Number.isNaN(Date.parse(text)), 'must be an ISO 8601 time.');

/** `suite.json`. Its paths are relative to its folder. */
export const suiteReportSchema = outcomeSchema.extend({
  schema_version: z.literal(SUITE_REPORT_VERSION),
  started_at: storedTime,
  ended_at: storedTime,
  /** The name of that folder. */
  suite_id: z.string(),
  /** By place in the suite: the parameters that it sets for that case alone, in words. */
  case_notes: z.array(z.string()).optional(),
});
export type SuiteReport = z.infer<typeof suiteReportSchema>;

/** What the caller of a suite gets. Its paths are absolute, and null where writing failed. */
export const suiteResultSchema = outcomeSchema.extend({
  report_path: z.string().nullable(),
  report_html_path: z.string().nullable(),
});
export type SuiteResult = z.infer<typeof suiteResultSchema>;

interface AboutCase {
  case: string;
  index: number;
  total: number;
  device: string;
}

export type SuiteEvent =
  | ({ event: 'case_start'; attempt: number; boot: Boot } & AboutCase)
  | { event: 'node'; case: string; node: string }
  | ({ event: 'case_end'; findings: number; will_retry: boolean; record: Attempt } & AboutCase &
      Pick<Attempt, 'status' | 'duration_s' | 'landed' | 'error'>)
  | { event: 'suite_end'; summary: SuiteSummary };
