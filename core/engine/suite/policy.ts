import { isAppsDeath } from '../../model/finding.ts';
import type { Attempt, Boot, SuiteOutcome } from '../../model/suite/suite-result.ts';
import { hasFailed } from '../../model/suite/suite-verdict.ts';
import type { Case, Suite } from '../../model/suite/suite.ts';

/** What follows an attempt: another, the next case, or the end of the suite. */
export type Decision = 'retry' | 'next' | Exclude<SuiteOutcome['status'], 'done' | 'unfinished'>;

/** @param booted The case whose start-up was played last. */
export function bootOf(
  suite: Suite,
  listed: Case,
  previous: Attempt | undefined,
  booted: Case | undefined,
): Boot {
  if (!previous?.ok || suite.full_boot_cases.includes(listed.name)) return 'full';
  if (!booted || !startsAlike(listed, booted)) return 'full';
  // A run can complete with the app dead. Only a landing shows that it came back.
  const mayBeDead = previous.landed === null && previous.findings.some(isAppsDeath);
  return mayBeDead ? 'full' : 'resume';
}

/** A recipe shares no start-up with any case, and may have been for another app. */
function startsAlike(listed: Case, booted: Case): boolean {
  if (listed.isRecipe || booted.isRecipe) return false;
  return [...listed.startUpParams].every(
    ([name, value]) => booted.startUpParams.get(name) === value,
  );
}

export interface Circumstances {
  isStopped: boolean;
  isConnected: boolean;
}

/** @param earlier The attempts at the same case before `last`. */
export function decide(
  { on_case_failure: policy, max_retries }: Suite,
  earlier: Attempt[],
  last: Attempt,
  { isStopped, isConnected }: Circumstances,
): Decision {
  if (last.ok || last.status === 'agent_required') return 'next';
  if (isStopped) return 'stopped';
  if (last.cause === 'device') {
    // That says nothing of the case, so no policy applies. A hiccup is worth one more try.
    const isFirst = !earlier.some(({ cause, device }) => cause && device === last.device);
    return isConnected && isFirst ? 'retry' : 'device_problem';
  }
  if (policy === 'abort') return 'aborted';
  const retriesUsed = earlier.filter(hasFailed).length;
  return policy === 'restart_retry' && retriesUsed < max_retries ? 'retry' : 'next';
}

/** A case that takes phones down with it must not go on to take them all. */
const MOST_DEVICES_BEGUN_ON = 2;
const MOST_DEVICES_TRIED = 4;

/** Whether a case that a device has cut short may go to another. One that never began is not the cause. */
export function mayHandOver(attempts: Attempt[]): boolean {
  const devicesOf = (some: Attempt[]): number => new Set(some.map(({ device }) => device)).size;
  const troubled = attempts.filter(({ cause }) => cause === 'device');
  const begun = troubled.filter(({ steps }) => steps > 0);
  return devicesOf(begun) < MOST_DEVICES_BEGUN_ON && devicesOf(troubled) < MOST_DEVICES_TRIED;
}
