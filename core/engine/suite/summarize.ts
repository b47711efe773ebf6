import { countBySeverity } from '../../model/finding.ts';
import type { Attempt, SuiteSummary } from '../../model/suite/suite-result.ts';
import { byCase, hasFailed, isFlaky, lastOf } from '../../model/suite/suite-verdict.ts';

export function toSeconds(milliseconds: number): number {
  return Math.round(milliseconds / 10) / 100;
}

export function summarize(attempts: Attempt[], duration_s: number): SuiteSummary {
  const count = (holds: (attempt: Attempt) => boolean): number => attempts.filter(holds).length;
  const cases = byCase(attempts);
  const findings = attempts.flatMap((attempt) => attempt.findings);
  const bootTimes = attempts.flatMap(({ boot, boot_s }) => (boot === 'full' ? (boot_s ?? []) : []));
  const meanBootMs = (1000 * bootTimes.reduce((sum, time) => sum + time, 0)) / bootTimes.length;
  const boot_s_avg = bootTimes.length > 0 ? toSeconds(meanBootMs) : null;
  const boots_skipped = count(({ boot }) => boot === 'resume');

  return {
    cases: cases.length,
    cases_passed: cases.filter((each) => lastOf(each).ok).length,
    flaky: cases.filter(isFlaky).length,
    total: attempts.length,
    runs: count(({ status }) => status !== 'skipped'),
    completed: count(({ ok }) => ok),
    failed: count(hasFailed),
    device_problems: count(({ cause }) => cause === 'device'),
    agent_required: count(({ status }) => status === 'agent_required'),
    skipped: count(({ status }) => status === 'skipped'),
    retries: count(({ attempt }) => attempt > 1),
    findings: findings.length,
    severity_counts: countBySeverity(findings),
    full_boots: count(({ boot }) => boot === 'full'),
    boots_skipped,
    boot_s_avg,
    estimated_saved_s: toSeconds(1000 * boots_skipped * (boot_s_avg ?? 0)),
    duration_s,
  };
}
