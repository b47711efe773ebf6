import { countBySeverity, type Finding } from '../core/model/finding.ts';
import { type RunReport, runReportSchema } from '../core/model/run-result.ts';

const STARTED = Date.parse('2026-03-04T05:06:07.000+08:00');

/** The time of something that happened so many seconds into the run of `reportOf`. */
export function timeAt(seconds: number): string {
  return new Date(STARTED + seconds * 1000).toISOString();
}

/** A finished run's report, with the findings numbered and plain values for all that is not given. */
export function reportOf(findings: Partial<Finding>[] = [], rest: object = {}): RunReport {
  const report = runReportSchema.parse({
    schema_version: 1,
    run_id: '050607_abcdef',
    task: 'shop',
    device: '127.0.0.1:5555',
    started_at: '2026-03-04T05:06:07.000+08:00',
    finished_at: timeAt(30),
    status: 'completed',
    error: null,
    handoff: null,
    counts: {},
    steps: [],
    popups_dismissed: [],
    node_stats: {},
    notices: [],
    findings: findings.map((finding, index) => ({
      seq: index + 1,
      type: 'watchdog',
      severity: 'error',
      node: 'Buy',
      message: 'Network error',
      time: timeAt(20),
      evidence: {},
      ...finding,
    })),
    ...rest,
  });
  return { ...report, counts: countBySeverity(report.findings) };
}
