/** A mistake by whoever runs the simulator. Its message is one sentence, with the remedy. */
export class UsageError extends Error {}

/** The short cause of a failure: `ENOENT` rather than a repeat of the path. */
export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return 'code' in error && typeof error.code === 'string' ? error.code : error.message;
}
