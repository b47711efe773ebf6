import type { Dirent } from 'node:fs';
import { open, readdir, rm, rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { safeName } from '../run-folder.ts';
import { lockRun } from '../run-lock.ts';
import { isSuiteFolderName, readSuiteReport, SUITE_FILE } from '../suite/suite-folder.ts';
import { TRACE_FILE } from '../trace-file.ts';
import { dayNameBefore, isDayName } from './run-places.ts';

const RUN_NAME = /^\d{6}_[\da-f]{6}$/;
const MAX_HEADER_BYTES = 16 * 1024;

const headerSchema = z.object({
  event: z.literal('run_started'),
  schema_version: z.number(),
  run_id: z.string(),
  device: z.string(),
});

/**
 * Deletes Playproof's own runs and suite indexes from days more than `retentionDays` ago, and returns how many.
 * Zero or less keeps everything. A run that cannot be deleted is left for the next time.
 */
export async function applyRetention(
  findingsFolder: string,
  retentionDays: number,
  now: Date,
  signal: AbortSignal,
): Promise<number> {
  if (!(retentionDays > 0)) return 0;
  const oldestKept = dayNameBefore(now, Math.ceil(retentionDays));
  let deleted = 0;
  for (const day of await foldersIn(findingsFolder)) {
    if (!isDayName(day) || day >= oldestKept) continue;
    deleted += await clearDay(join(findingsFolder, day), signal);
  }
  return deleted;
}

async function clearDay(dayFolder: string, signal: AbortSignal): Promise<number> {
  let deleted = 0;
  for (const device of await foldersIn(dayFolder)) {
    const before = deleted;
    for (const run of await foldersIn(join(dayFolder, device))) {
      signal.throwIfAborted();
      const folder = join(dayFolder, device, run);
      const proof = await proofOfOurs(folder, device, run);
      if (proof && (await deleteRun(folder, proof))) deleted++;
    }
    if (deleted > before) await removeIfEmpty(join(dayFolder, device));
  }
  if (deleted > 0) await removeIfEmpty(dayFolder);
  return deleted;
}

/**
 * The file which shows that Playproof made a folder. One that somebody has renamed, or moved to a
 * folder of their own, is theirs to keep.
 */
async function proofOfOurs(folder: string, device: string, name: string): Promise<string | null> {
  if (!isSuiteFolderName(name)) return (await isOurRun(folder, device, name)) ? TRACE_FILE : null;
  const report = await readSuiteReport(folder);
  return report?.suite_id === name && safeName(report.device_id) === device ? SUITE_FILE : null;
}

async function isOurRun(folder: string, device: string, run: string): Promise<boolean> {
  if (!RUN_NAME.test(run)) return false;
  const entries = await entriesIn(folder);
  if (!entries.some((entry) => entry.name === TRACE_FILE && entry.isFile())) return false;
  try {
    const header = headerSchema.parse(JSON.parse(await firstLineOf(join(folder, TRACE_FILE))));
    return header.run_id === run && safeName(header.device) === device;
  } catch {
    return false;
  }
}

async function firstLineOf(path: string): Promise<string> {
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read({ buffer: Buffer.alloc(MAX_HEADER_BYTES) });
    return buffer.toString('utf8', 0, bytesRead).split('\n', 1).join('');
  } finally {
    await file.close();
  }
}

/** The proof goes last, so that a folder left half deleted is still known as ours. */
async function deleteRun(folder: string, proof: string): Promise<boolean> {
  let release: (() => void) | undefined;
  try {
    // A sentinel's run can be open for weeks.
    release = await lockRun(folder);
    for (const name of await readdir(folder)) {
      if (name !== proof) await rm(join(folder, name), { recursive: true, force: true });
    }
    await rm(folder, { recursive: true });
    return true;
  } catch {
    return false;
  } finally {
    release?.();
  }
}

function removeIfEmpty(folder: string): Promise<void> {
  return rmdir(folder).catch(() => {});
}

/** Real folders only: a link to one is not a folder here. */
async function foldersIn(folder: string): Promise<string[]> {
  const entries = await entriesIn(folder);
  return entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
}

function entriesIn(folder: string): Promise<Dirent[]> {
  return readdir(folder, { withFileTypes: true }).catch(() => []);
}
