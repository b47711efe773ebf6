import { asPlayproofError } from '../../core/base/errors.ts';
import { EXIT, exitCodeOfError } from './exit-codes.ts';
import { plain, type Terminal } from './terminal.ts';

/** Tells why a verb or a line of the shell ended, and gives its exit code. A plan is a success. */
export function showError(terminal: Terminal, error: unknown): number {
  const { code, message } = asPlayproofError(error);
  if (code === 'dry-run') {
    terminal.say(plain(message));
    return EXIT.ok;
  }
  terminal.warn(plain(message));
  return exitCodeOfError(error);
}
