import { PlayproofError } from '../../base/errors.ts';
import { DEFAULT_POLICY, objectionTo, type Policy, type Subject } from '../../model/policy.ts';
import { type DeviceCall, recognize } from './request-shapes.ts';

/** What holds for every request. It is asked each time, since the user's settings can change. */
export interface Rules {
  readonly policy: Policy;
  readonly isDryRun: boolean;
}

export const DEFAULT_RULES: Rules = { policy: DEFAULT_POLICY, isDryRun: false };

/** The last check before sending. `shown` stands for a request that holds a secret. */
export function assertSendable(
  call: Omit<DeviceCall, 'serial'>,
  { policy, isDryRun }: Rules,
  shown = call.request,
): void {
  const recognized = recognize(call);
  if (!recognized) {
    const message = `${JSON.stringify(shown.slice(0, 200))} is not among the commands that may be sent, so it was not. "playproof allowlist" lists them.`;
    throw new PlayproofError('refused', message);
  }
  assertAllowed(policy, ...recognized.subjects);
  const { changesDevice, purpose } = recognized.shape;
  if (isDryRun && changesDevice) {
    const message = `A dry run changes nothing, so this was not done: ${purpose}. Run without --dry-run.`;
    throw new PlayproofError('refused', message);
  }
}

export function assertAllowed(policy: Policy, ...subjects: Subject[]): void {
  for (const subject of subjects) {
    const objection = objectionTo(subject, policy);
    if (objection) throw new PlayproofError('refused', objection);
  }
}
