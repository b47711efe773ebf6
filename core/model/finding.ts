import { z } from 'zod';
import { diagnosisSchema } from './diagnosis.ts';
import { boxSchema } from './sighting.ts';

/** From least to most severe. */
export const SEVERITIES = ['info', 'warning', 'error', 'critical'] as const;
export const severitySchema = z.enum(SEVERITIES);
export type Severity = z.infer<typeof severitySchema>;

/** Files, by kind. */
export const evidenceSchema = z.object({
  screenshot: z.string().optional(),
  /** A lossless capture, taken a moment later, where `screenshot` came from the video. */
  screenshot_exact: z.string().optional(),
  ui_dump: z.string().optional(),
  logcat: z.string().optional(),
  timeline: z.string().optional(),
  /** In order of time. A turn of the screen begins a new file. */
  video: z.array(z.string()).optional(),
  /** The frames of the last steps, where there is no video. */
  history: z.array(z.string()).optional(),
  /** A task that does again what led to it, where an exploration found it. */
  task: z.string().optional(),
});
export type Evidence = z.infer<typeof evidenceSchema>;

/** A box to draw on a finding's frame, in device pixels. */
export const markSchema = z.object({
  /** What was found, where it was sought, what came nearest, or where it used to be. */
  kind: z.enum(['found', 'searched', 'nearest', 'before']),
  box: boxSchema,
  label: z.string(),
});
export type Mark = z.infer<typeof markSchema>;

/** What the flight recorder adds to a finding, some of it seconds later. */
export const gatheredSchema = z.object({
  evidence: evidenceSchema,
  /** By kind of evidence: why it is missing, or what a reader should know about it. */
  evidence_notes: z.partialRecord(evidenceSchema.keyof(), z.string()).optional(),
  /** For each file of `evidence.video`: when it starts and ends, in seconds from the finding. */
  video_spans: z.array(z.tuple([z.number(), z.number()])).optional(),
  /** How long after an incident's first log line it was reported, and its frame taken. */
  screenshot_after_s: z.number().optional(),
  log_excerpt: z.array(z.string()).optional(),
  /** Only the lines up to the finding, since the app last crashed or was restarted. */
  log_lead_up: z.array(z.string()).optional(),
  recent_flow: z.array(z.string()).optional(),
});
export type Gathered = z.infer<typeof gatheredSchema>;

export const findingSchema = z.object({
  seq: z.number(),
  type: z.enum([
    'anomaly_node',
    'watchdog',
    'crash',
    'native_crash',
    'anr',
    'engine_exception',
    'process_died',
    'budget_exceeded',
    'timeout_recovery',
    'unknown_popup_backoff',
    'change_unknown',
    'anchor_drift',
    'anchor_rot_suspect',
    'task_failure',
    'sentinel_blank_screen',
    'text_fault',
  ]),
  severity: severitySchema,
  node: z.string().nullable(),
  message: z.string(),
  time: z.string(),
  /** The same for the same bug, in any run, on any device and in any build. */
  fingerprint: z.string().optional(),
  extra: z.record(z.string(), z.unknown()).optional(),
  marks: z.array(markSchema).optional(),
  /** Where nodes were missed: why, for each of them. */
  diagnoses: z.array(diagnosisSchema).optional(),
  ...gatheredSchema.shape,
});
export type Finding = z.infer<typeof findingSchema>;

export const FINDING_TITLES: Record<Finding['type'], string> = {
  anomaly_node: 'Anomaly',
  watchdog: 'Watchdog',
  crash: 'Crash',
  native_crash: 'Native crash',
  anr: 'App not responding',
  engine_exception: 'Script exception',
  process_died: 'App died silently',
  budget_exceeded: 'Over budget',
  timeout_recovery: 'Timeout',
  unknown_popup_backoff: 'Unknown popup',
  change_unknown: 'Effect unknown',
  anchor_drift: 'Anchor moved',
  anchor_rot_suspect: 'Unreliable anchor',
  task_failure: 'Task failed',
  sentinel_blank_screen: 'Blank screen',
  text_fault: 'Faulty text',
};

/** The `extra` of a crash, an ANR, an exception or a silent death. */
export const incidentExtraSchema = z.object({
  process: z.string().nullish(),
  pid: z.number().nullish(),
  cause: z.string().nullish(),
  /** The top of the stack, innermost first. */
  frames: z.array(z.string()).default([]),
  excerpt: z.array(z.string()).default([]),
});

/** In the `extra` of what an exploration found: the shortest known way to it, in words. */
export const shortestWaySchema = z.object({ shortest_way: z.array(z.string()) });

export const severityCountsSchema = z.partialRecord(severitySchema, z.number());
export type SeverityCounts = z.infer<typeof severityCountsSchema>;

export function isAtLeast(severity: Severity, floor: Severity): boolean {
  return SEVERITIES.indexOf(severity) >= SEVERITIES.indexOf(floor);
}

/** Most severe first. Severities that do not occur are left out. */
export function countBySeverity(findings: Pick<Finding, 'severity'>[]): SeverityCounts {
  const counts: SeverityCounts = {};
  for (const severity of SEVERITIES.toReversed()) {
    const count = findings.filter((finding) => finding.severity === severity).length;
    if (count > 0) counts[severity] = count;
  }
  return counts;
}

/** Whether the process of the app under test ended. Another's crash is only `info`. */
export function isAppsDeath({ type, severity }: Pick<Finding, 'type' | 'severity'>): boolean {
  return severity !== 'info' && ['crash', 'native_crash', 'process_died'].includes(type);
}

/** Other findings name the node entered last, which is only where the run had got to. */
export function isAboutItsNode({ type }: Pick<Finding, 'type'>): boolean {
  return [
    'anomaly_node',
    'timeout_recovery',
    'anchor_drift',
    'anchor_rot_suspect',
    'text_fault',
  ].includes(type);
}

/** An unreliable anchor belongs to no moment, and a faulty text's frame tells all. */
export function isFilmed({ type }: Pick<Finding, 'type'>): boolean {
  return type !== 'anchor_rot_suspect' && type !== 'text_fault';
}

type Graded = Pick<Finding, 'severity'>;

const INCIDENTS = new Set<Finding['type']>([
  'crash',
  'native_crash',
  'anr',
  'engine_exception',
  'process_died',
]);

/** For sorting by severity. */
export function worstFirst(a: Graded, b: Graded): number {
  return SEVERITIES.indexOf(b.severity) - SEVERITIES.indexOf(a.severity);
}

/** Whether it tells of a process that failed, and so has an incident's `extra`. */
export function isIncident({ type }: Pick<Finding, 'type'>): boolean {
  return INCIDENTS.has(type);
}
