import { hasCode, isDeviceProblem } from '../../core/base/errors.ts';

export const EXIT = {
  ok: 0,
  failed: 1,
  badInput: 2,
  noDevice: 3,
  agentRequired: 4,
  stopped: 130,
} as const;

export function exitCodeOfError(error: unknown): number {
  if (isDeviceProblem(error)) return EXIT.noDevice;
  return hasCode(error, 'bad-argument', 'invalid-file', 'write-failed', 'run-active', 'refused')
    ? EXIT.badInput
    : EXIT.failed;
}

const WORST_FIRST = [EXIT.stopped, EXIT.noDevice, EXIT.badInput, EXIT.failed, EXIT.agentRequired];

/** One code for several runs. It is not the highest, since a hand-off must not hide a failure. */
export function worstExitCode(codes: number[]): number {
  return WORST_FIRST.find((code) => codes.includes(code)) ?? EXIT.ok;
}
