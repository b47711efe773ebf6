import { rename } from 'node:fs/promises';
import { setTimeout as pause } from 'node:timers/promises';
import { systemCode } from './errors.ts';

const IN_USE = ['EPERM', 'EACCES', 'EBUSY'];
const PAUSES_MS = [10, 30, 100, 300, 1000];

/**
 * Windows refuses to replace, move or delete a file that another program has open, as a virus
 * scanner has each new one for a moment. So there such a change is tried a few times.
 */
export async function despiteScanners<Result>(
  change: () => Promise<Result>,
  platform = process.platform,
): Promise<Result> {
  for (const ms of platform === 'win32' ? PAUSES_MS : []) {
    try {
      return await change();
    } catch (error) {
      if (!IN_USE.includes(systemCode(error) ?? '')) throw error;
      await pause(ms);
    }
  }
  return change();
}

export function renameDespiteScanners(from: string, to: string): Promise<void> {
  return despiteScanners(() => rename(from, to));
}
