import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { renameDespiteScanners } from '../base/despite-scanners.ts';
import { systemCode } from '../base/errors.ts';
import { makeFolder, statOf, writeError } from '../base/files.ts';

/** Fills a new folder beside `out`, and puts it in its place. A failure leaves `out` as it was. */
export async function replaceFolder(
  out: string,
  fill: (folder: string) => Promise<void>,
): Promise<void> {
  const draft = `${out}.${randomUUID()}`;
  const old = `${draft}.old`;
  makeFolder(draft);
  try {
    await fill(draft);
    if (statOf(out)) await renameDespiteScanners(out, old);
    await renameDespiteScanners(draft, out);
  } catch (error) {
    if (statOf(old)) await renameDespiteScanners(old, out).catch(() => {});
    await remove(draft);
    throw systemCode(error)?.startsWith('E') ? writeError(out, error) : error;
  }
  await remove(old);
}

/** What cannot be deleted only takes up room, and must not hide how the work ended. */
function remove(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
}
