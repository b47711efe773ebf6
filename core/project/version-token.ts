import { createHash } from 'node:crypto';

/**
 * A decimal string that changes whenever the text does. It is not the file's time, which two quick
 * saves can share, and which cannot be read in one step with the text.
 */
export function versionOf(text: string): string {
  return createHash('sha256').update(text).digest().readBigUInt64BE().toString();
}
