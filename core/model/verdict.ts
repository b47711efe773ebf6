import { z } from 'zod';
import { countBySeverity, type Finding, isAtLeast, SEVERITIES } from './finding.ts';
import type { RunReport } from './run-result.ts';

type Graded = Pick<Finding, 'severity'>;
type Outcome = Pick<RunReport, 'status' | 'cause'> & { findings: Graded[] };

/** The least severity that fails a run in CI, or `none`. */
export const failOnSchema = z.enum([...SEVERITIES, 'none']).default('error');
export type FailOn = z.infer<typeof failOnSchema>;

export function failingFindings<Found extends Graded>(findings: Found[], failOn: FailOn): Found[] {
  return failOn === 'none' ? [] : findings.filter(({ severity }) => isAtLeast(severity, failOn));
}

/** One line that never lets a run with findings pass for a clean one. */
export function verdictOf({ status, cause, findings }: Outcome): string {
  const counts = Object.entries(countBySeverity(findings)).map(
    ([name, count]) => `${count} ${name}${count > 1 && /error|warning/.test(name) ? 's' : ''}`,
  );
  const noun = findings.length === 1 ? 'finding' : 'findings';
  const found =
    findings.length === 0 ? 'no findings' : `${findings.length} ${noun} (${counts.join(', ')})`;
  const ending = {
    completed: 'Completed',
    failed: cause === 'device' ? 'Ended by a device problem' : 'Failed',
    agent_required: 'Waiting for an agent',
    stopped: 'Stopped',
    interrupted: 'Interrupted',
  };
  return `${ending[status]}, with ${found}`;
}

export function toneOf({ status, findings }: Outcome): 'good' | 'mixed' | 'bad' {
  if (status === 'failed' || failingFindings(findings, 'error').length > 0) return 'bad';
  return status === 'completed' && failingFindings(findings, 'warning').length === 0
    ? 'good'
    : 'mixed';
}

export function secondsTaken(run: Pick<RunReport, 'started_at' | 'finished_at'>): number {
  return (Date.parse(run.finished_at) - Date.parse(run.started_at)) / 1000;
}
