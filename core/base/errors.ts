const DEVICE_CODES = [
  'adb-unavailable',
  'device-missing',
  'device-not-ready',
  'device-locked',
  'device-busy',
  'device-lost',
  'device-timeout',
  'device-failed',
  'input-denied',
  'lab-unavailable',
] as const;

export type ErrorCode =
  | (typeof DEVICE_CODES)[number]
  | 'bad-argument'
  | 'invalid-file'
  | 'write-failed'
  | 'action-failed'
  | 'dry-run'
  | 'dump-failed'
  | 'internal'
  | 'picture-gone'
  | 'refused'
  | 'timed-out'
  | 'run-active'
  | 'stream-failed'
  | 'worker-failed';

/** An expected failure. Programs branch on the code; the message names the thing and the remedy. */
export class PlayproofError extends Error {
  override readonly name = 'PlayproofError';
  /** Fields that a JSON reply has beside the message. */
  readonly details: Record<string, unknown> | undefined;

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions & { details?: Record<string, unknown> },
  ) {
    super(message, options);
    this.details = options?.details;
  }
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is PlayproofError {
  return error instanceof PlayproofError && codes.includes(error.code);
}

/** Whether the phone or its link is at fault, rather than the game or the task. */
export function isDeviceProblem(error: unknown): error is PlayproofError {
  return hasCode(error, ...DEVICE_CODES);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Any error as a caller is told of it. One that was not expected is a fault of Playproof's own. */
export function asPlayproofError(error: unknown): PlayproofError {
  if (error instanceof PlayproofError) return error;
  if (process.env.PLAYPROOF_DEBUG) console.error(error);
  const message = `Playproof itself failed: ${messageOf(error)}. Set PLAYPROOF_DEBUG=1 to see where.`;
  return new PlayproofError('internal', message);
}

/** The code of a Node system error, such as `ENOENT`. */
export function systemCode(error: unknown): string | undefined {
  if (error instanceof Error && 'code' in error && typeof error.code === 'string') {
    return error.code;
  }
  return undefined;
}

/** A syntax error names its place in its message, and any other error in its stack. */
export function lineOfError(error: unknown, fileName: string): number | undefined {
  const trace = error instanceof Error ? `${error.message}\n${error.stack}` : '';
  const places = trace.split(fileName).slice(1);
  const [, line] = places.map((rest) => /^:(\d+)/.exec(rest)).find(Boolean) ?? [];
  return line === undefined ? undefined : Number(line);
}
