import { isDeviceProblem, messageOf, PlayproofError } from '../base/errors.ts';
import type { Ending } from '../model/run-result.ts';
import type { Crew } from './crew.ts';
import type { WalkEnd } from './walk.ts';

export const COMPLETED: Ending = { status: 'completed', error: null, handoff: null };

export const STOPPED: Ending = {
  status: 'stopped',
  error: 'Stopped by user request',
  handoff: null,
};

export function endingOf(end: WalkEnd): Ending {
  switch (end.kind) {
    case 'completed':
      return COMPLETED;
    case 'handoff': {
      const { node, instruction } = end;
      return { status: 'agent_required', error: null, handoff: { node, instruction } };
    }
    case 'failure':
      return { status: 'failed', error: end.error, handoff: null };
  }
}

export function endingOfOverdue({ task, journal }: Crew): Ending {
  const where = journal.node === null ? 'before its first step' : `having got to '${journal.node}'`;
  const error = `The run went past its timeout of ${task.run_timeout_ms} ms, ${where}.`;
  return { status: 'failed', error, handoff: null };
}

export function endingOfError(error: unknown): Ending {
  const failed = { status: 'failed', error: messageOf(error), handoff: null } as const;
  if (isDeviceProblem(error)) return { ...failed, cause: 'device' };
  if (error instanceof PlayproofError) return failed;
  return { ...failed, error: `Playproof itself failed: ${failed.error}` };
}
