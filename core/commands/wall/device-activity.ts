import type { SeverityCounts } from '../../model/finding.ts';
import type { RunEvent } from '../../model/run-event.ts';
import type { RunResult } from '../../model/run-result.ts';
import type { Verdict } from '../../model/suite/suite-verdict.ts';
import { failingFindings } from '../../model/verdict.ts';
import type { Caller } from '../command.ts';

/** What one device is doing, or did last: a task, or its share of a suite. */
export interface DeviceActivity {
  /** As it was asked for, which for a simulator is not its serial. */
  device_id: string;
  serial: string;
  by: Caller['via'];
  suite: string | null;
  state: 'running' | 'paused' | 'ended';
  /** In a suite, the case that was begun last. */
  task: string;
  /** The node that is awaited or being played. Null between runs. */
  step: string | null;
  /** Of all its cases, so that one which passes does not hide what an earlier one found. */
  findings: SeverityCounts;
  /** How the last run or case ended. */
  last: { task: string; verdict: Verdict; report_url: string | null } | null;
}

/** What an event changes. Undefined where that is nothing, as for most. */
export function changeBy(
  event: RunEvent,
  { findings }: DeviceActivity,
): Partial<DeviceActivity> | undefined {
  switch (event.event) {
    case 'run_started':
      return { task: event.task };
    case 'wait_started':
      return { step: event.candidates[0] ?? null };
    case 'node_recognized':
      return { step: event.node };
    case 'paused':
      return { state: 'paused' };
    case 'resumed':
      return { state: 'running' };
    case 'finding': {
      const { severity } = event.finding;
      return { findings: { ...findings, [severity]: (findings[severity] ?? 0) + 1 } };
    }
    case 'run_finished':
      return { state: 'running', step: null };
    default:
      return undefined;
  }
}

/** In the words that a suite has for its cases. */
export function verdictOfRun({ status, cause, findings }: RunResult): Verdict {
  if (status === 'failed') return cause === 'device' ? 'device_problem' : 'failed';
  if (status !== 'completed') return status;
  return failingFindings(findings, 'error').length > 0 ? 'with_findings' : 'passed';
}
