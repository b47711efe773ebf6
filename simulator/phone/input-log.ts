import { mkdirSync, openSync, writeSync } from 'node:fs';
import { dirname } from 'node:path';
import { causeOf, UsageError } from '../errors.ts';
import type { InputRecord, ShellRecord } from '../events.ts';

/** Writes synchronously, so that a line is on disk before the input has any effect. */
export function openInputLog(
  path: string,
): (record: InputRecord | (ShellRecord & { t: number })) => void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    const file = openSync(path, 'a');
    return (record) => writeSync(file, `${JSON.stringify(record)}\n`);
  } catch (error) {
    throw new UsageError(
      `Cannot write the input log ${path} (${causeOf(error)}); give log= a file in a writable folder.`,
    );
  }
}
