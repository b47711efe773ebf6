import { realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { isInside } from '../../base/confine.ts';

/** Whether a path names something under a run's folder, on every system, and is no URL. */
export function isRunFilePath(path: string): boolean {
  return (
    !/[\\:\p{Cc}\p{Cs}]/u.test(path) && path.split('/').every((part) => !/^\.{0,2}$/.test(part))
  );
}

/**
 * The real path of a run's file, or undefined where it is missing or empty. A trace may come from
 * anyone, so a path or a link that leads out of the folder counts as missing.
 */
export async function locateRunFile(folder: string, path: string): Promise<string | undefined> {
  if (!isRunFilePath(path)) return undefined;
  try {
    const real = await realpath(join(folder, path));
    if (!isInside(await realpath(folder), real)) return undefined;
    const stats = await stat(real);
    return stats.isFile() && stats.size > 0 ? real : undefined;
  } catch {
    return undefined;
  }
}

/** A link from the page to a file beside it. */
export function hrefOf(path: string): string {
  // Half of a surrogate pair cannot be encoded, and no file has one in its name.
  return path
    .replace(/\p{Surrogate}/gu, '\ufffd')
    .split('/')
    .map(encodeURIComponent)
    .join('/');
}
