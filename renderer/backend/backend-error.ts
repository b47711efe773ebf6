/** A command's failure. The code is the host's, or `connection-lost`. */
export class BackendError extends Error {
  override readonly name = 'BackendError';

  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}
