import { z } from 'zod';
import { type Finding, findingSchema } from '../../model/finding.ts';
import { type RunReport, runReportSchema } from '../../model/run-result.ts';
import { fingerprintOf } from '../fingerprint.ts';
import type { Place } from './run-places.ts';

const MAX_MESSAGE_LENGTH = 200;

const findingDigestSchema = findingSchema
  .pick({ seq: true, type: true, severity: true, node: true, message: true, time: true })
  .extend({
    fingerprint: z.string(),
    /** The node that the run had got to. Another run must get past it to retest the finding. */
    after: z.string().nullable(),
    /** Present where the phone or its link is at fault. */
    cause: z.literal('device').optional(),
  });
export type FindingDigest = z.infer<typeof findingDigestSchema>;

/** What is worth knowing about a run once its folder is gone. */
export const runDigestSchema = runReportSchema
  .pick({
    run_id: true,
    task: true,
    device: true,
    app: true,
    status: true,
    cause: true,
    counts: true,
    started_at: true,
    finished_at: true,
  })
  .extend({
    /** Relative to the findings folder, with `/`. */
    folder: z.string(),
    /** The nodes that the run entered and got beyond. */
    passed: z.array(z.string()),
    findings: z.array(findingDigestSchema),
  });
export type RunDigest = z.infer<typeof runDigestSchema>;

export function digestOf(report: RunReport, place: Place): RunDigest {
  const { run_id, task, device, app, status, cause, counts, started_at, finished_at } = report;
  const path = report.steps.map(({ node }) => node);
  return {
    run_id,
    task,
    device,
    app,
    status,
    ...(cause && { cause }),
    counts,
    started_at,
    finished_at,
    folder: place.join('/'),
    passed: [...new Set(status === 'completed' ? path : path.slice(0, -1))],
    findings: report.findings.map((finding) => digestFinding(finding, report, path)),
  };
}

function digestFinding(finding: Finding, report: RunReport, path: string[]): FindingDigest {
  const { seq, type, severity, node, time, extra } = finding;
  const cause = type === 'task_failure' ? (extra?.cause ?? report.cause) : extra?.cause;
  return {
    seq,
    fingerprint: finding.fingerprint ?? fingerprintOf(finding, report.task),
    type,
    severity,
    node,
    message: shorten(finding.message),
    time,
    // An anomaly's own node is entered only while the bug is there.
    after: type === 'anomaly_node' && node !== null ? (path[path.indexOf(node) - 1] ?? null) : node,
    ...(cause === 'device' && { cause }),
  };
}

function shorten(message: string): string {
  const characters = Array.from(message.slice(0, 4 * MAX_MESSAGE_LENGTH).replace(/\s+/g, ' '));
  if (characters.length <= MAX_MESSAGE_LENGTH) return characters.join('');
  return `${characters.slice(0, MAX_MESSAGE_LENGTH - 1).join('')}…`;
}
