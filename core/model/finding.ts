import { z } from 'zod';

/** From least to most severe. */
export const SEVERITIES = ['info', 'warning', 'error', 'critical'] as const;
export const severitySchema = z.enum(SEVERITIES);
export type Severity = z.infer<typeof severitySchema>;

export const findingSchema = z.object({
  seq: z.number(),
  type: z.enum([
    'anomaly_node',
    'watchdog',
    'crash',
    'native_crash',
    'anr',
    'timeout_recovery',
    'unknown_popup_backoff',
    'anchor_rot_suspect',
    'task_failure',
  ]),
  severity: severitySchema,
  node: z.string().nullable(),
  message: z.string(),
  time: z.string(),
  /** File paths, by kind of evidence. */
  evidence: z.object({ screenshot: z.string().optional() }),
  extra: z.record(z.string(), z.unknown()).optional(),
});
export type Finding = z.infer<typeof findingSchema>;

export type SeverityCounts = Partial<Record<Severity, number>>;

export function isAtLeast(severity: Severity, floor: Severity): boolean {
  return SEVERITIES.indexOf(severity) >= SEVERITIES.indexOf(floor);
}

/** Most severe first. Severities that do not occur are left out. */
export function countBySeverity(findings: Finding[]): SeverityCounts {
  const counts: SeverityCounts = {};
  for (const severity of SEVERITIES.toReversed()) {
    const count = findings.filter((finding) => finding.severity === severity).length;
    if (count > 0) counts[severity] = count;
  }
  return counts;
}

/** Other findings name the node entered last, which is only where the run had got to. */
export function isAboutItsNode({ type }: Finding): boolean {
  return ['anomaly_node', 'timeout_recovery', 'anchor_rot_suspect'].includes(type);
}
