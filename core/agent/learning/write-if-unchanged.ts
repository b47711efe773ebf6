import { randomUUID } from 'node:crypto';
import { renameSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { statOf, writeError } from '../../base/files.ts';

/** Changes whenever the file does. Undefined where there is none. */
export function stampAt(path: string): string | undefined {
  const stats = statOf(path);
  return stats && [path, stats.ino, stats.mtimeMs, stats.ctimeMs, stats.size].join();
}

/** Replaces a file atomically. False, with nothing written, where it no longer has this stamp. */
export async function writeIfUnchanged(
  path: string,
  stamp: string | undefined,
  text: string,
): Promise<boolean> {
  const draft = `${path}.${randomUUID().slice(0, 8)}`;
  try {
    await writeFile(draft, text, { flag: 'wx', flush: true, mode: statOf(path)?.mode });
    // Flushing is what takes time, so the check comes after it, with no wait before the rename.
    if (stampAt(path) !== stamp) return false;
    renameSync(draft, path);
    return true;
  } catch (cause) {
    throw writeError(path, cause);
  } finally {
    await rm(draft, { force: true }).catch(() => {});
  }
}
