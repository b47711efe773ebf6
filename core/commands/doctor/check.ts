import { systemClock } from '../../base/clock.ts';
import type { CheckId, CheckResult } from '../../model/doctor.ts';
import type { Frame } from '../../vision/frame.ts';
import type { OpenDevice } from '../devices/device-access.ts';

/** What the checks come across that is of use in a bug report. */
export interface Specimens {
  screenshot?: Frame;
  log?: string[];
}

/** The device under examination. */
export interface Patient extends Pick<OpenDevice, 'device' | 'frames'> {
  specimens: Specimens;
  /** The results of the checks before this one. */
  earlier: ReadonlyMap<CheckId, CheckResult>;
}

export type Outcome = Pick<CheckResult, 'status' | 'detail'> &
  Partial<Pick<CheckResult, 'ms' | 'remedy'>>;

/** Tries one capability. If it throws, the capability is broken, and the error says why. */
export type Check = (patient: Patient, signal: AbortSignal) => Promise<Outcome>;

export async function timed<Value>(
  work: () => Promise<Value>,
): Promise<{ value: Value; ms: number }> {
  const startedAt = systemClock.now();
  const value = await work();
  return { value, ms: Math.round(systemClock.now() - startedAt) };
}
