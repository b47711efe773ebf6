import { isAtLeast } from '../finding.ts';
import type { FailOn } from '../verdict.ts';
import type { Attempt, SuiteOutcome } from './suite-result.ts';

/** How a case, or one attempt at it, is shown and counted. */
export const VERDICTS = [
  'failed',
  'flaky_with_findings',
  'with_findings',
  'device_problem',
  'agent_required',
  'flaky',
  'passed',
  'stopped',
  'skipped',
] as const;
export type Verdict = (typeof VERDICTS)[number];

export type Tone = 'good' | 'mixed' | 'bad';

/** A bad one fails the command line. */
export const TONES: Record<Verdict, Tone> = {
  failed: 'bad',
  flaky_with_findings: 'bad',
  with_findings: 'bad',
  device_problem: 'mixed',
  agent_required: 'mixed',
  flaky: 'mixed',
  passed: 'good',
  stopped: 'mixed',
  skipped: 'mixed',
};

/** The attempts at one listed case, in order. */
export type Attempts<Each extends Attempt = Attempt> = [Each, ...Each[]];

export function byCase<Each extends Attempt>(attempts: Each[]): Attempts<Each>[] {
  const cases = new Map<string, Attempts<Each>>();
  for (const attempt of attempts) {
    const key = `${attempt.index} ${attempt.only_on}`;
    const earlier = cases.get(key);
    if (earlier) earlier.push(attempt);
    else cases.set(key, [attempt]);
  }
  return [...cases.values()];
}

export function lastOf<Each extends Attempt>(attempts: Attempts<Each>): Each {
  return attempts.at(-1) ?? attempts[0];
}

/** Whether the game or the task let the attempt down, and not the phone or the user. */
export function hasFailed({ status, cause, landed }: Attempt): boolean {
  return !cause && (status === 'failed' || status === 'error' || landed === false);
}

export function isFlaky(attempts: Attempts): boolean {
  return lastOf(attempts).ok && attempts.some(hasFailed);
}

/**
 * A retry makes up for a run that failed, but not for what that run found: a crash that does not
 * come back is still a crash.
 */
export function failingFindingsOf(attempts: Attempt[], failOn: FailOn): Attempt['findings'] {
  if (failOn === 'none') return [];
  return attempts
    .flatMap(({ findings }) => findings)
    .filter(({ type, severity }) => type !== 'task_failure' && isAtLeast(severity, failOn));
}

export function verdictOfCase(attempts: Attempts, failOn: FailOn = 'error'): Verdict {
  const last = lastOf(attempts);
  const hasFindings = failingFindingsOf(attempts, failOn).length > 0;
  if (isFlaky(attempts)) return hasFindings ? 'flaky_with_findings' : 'flaky';
  if (last.ok) return hasFindings ? 'with_findings' : 'passed';
  if (hasFailed(last) || hasFindings) return 'failed';
  if (last.status === 'error') return 'device_problem';
  return last.status === 'agent_required' || last.status === 'stopped' ? last.status : 'skipped';
}

/** How many cases have each verdict, worst first. Those that none has are left out. */
export function tally(attempts: Attempt[], failOn?: FailOn): [Verdict, number][] {
  const verdicts = byCase(attempts).map((each) => verdictOfCase(each, failOn));
  return VERDICTS.map((verdict): [Verdict, number] => [
    verdict,
    verdicts.filter((each) => each === verdict).length,
  ]).filter(([, count]) => count > 0);
}

export function toneOfSuite(attempts: Attempt[], failOn?: FailOn): Tone {
  const tones = tally(attempts, failOn).map(([verdict]) => TONES[verdict]);
  if (tones.includes('bad')) return 'bad';
  return tones.includes('mixed') ? 'mixed' : 'good';
}

/** Why an attempt did not pass, in its recorded words. A crash says more than the timeout after it. */
export function reasonOf(attempt: Attempt, failOn: FailOn = 'error'): string | undefined {
  const [finding] = failingFindingsOf([attempt], failOn);
  return (
    finding?.message ?? attempt.error ?? attempt.landing_reason ?? attempt.handoff?.instruction
  );
}

export function describeAttempt({ status, cause, landed }: Attempt): string {
  if (cause) return 'device problem';
  if (landed === false) return 'not landed';
  return status === 'agent_required' ? 'handed off' : status;
}

export const VERDICT_NAMES: Record<Verdict, string> = {
  failed: 'failed',
  flaky_with_findings: 'flaky with findings',
  with_findings: 'completed with findings',
  device_problem: 'cut off by the device',
  agent_required: 'handed off',
  flaky: 'flaky',
  passed: 'passed',
  stopped: 'stopped',
  skipped: 'skipped',
};

const WORST_FIRST = ['stopped', 'aborted', 'device_problem', 'unfinished'] as const;

/** One status for several devices or shards. */
export function worstStatus(statuses: SuiteOutcome['status'][]): SuiteOutcome['status'] {
  return WORST_FIRST.find((status) => statuses.includes(status)) ?? 'done';
}

/** Where each device plays every case, the name alone does not tell which is meant. */
export function nameOfCase({ case: name, only_on }: Attempt): string {
  return only_on === undefined ? name : `${name} on ${only_on}`;
}

export function isOnSeveralDevices(attempts: Attempt[]): boolean {
  return new Set(attempts.flatMap(({ device }) => device ?? [])).size > 1;
}

export const ENDINGS: Record<SuiteOutcome['status'], string> = {
  done: 'Finished',
  aborted: 'Aborted',
  stopped: 'Stopped',
  device_problem: 'Ended by a device problem',
  unfinished: 'Unfinished',
};

/** Such as "Finished: 1 failed, 2 passed". */
export function describeSuite(
  { status, cases }: Pick<SuiteOutcome, 'status' | 'cases'>,
  failOn?: FailOn,
): string {
  const counts = tally(cases, failOn).map(
    ([verdict, count]) => `${count} ${VERDICT_NAMES[verdict]}`,
  );
  return `${ENDINGS[status]}: ${counts.join(', ') || 'no cases'}`;
}
