import { type FileHandle, open, realpath, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { z } from 'zod';
import { isFile, makeFolder, statOf, writeError } from '../../base/files.ts';
import { parseJsonLine } from '../../base/json-line.ts';
import { tryLock } from '../../base/process-lock.ts';
import type { RunReport } from '../../model/run-result.ts';
import { digestOf, type RunDigest, runDigestSchema } from './run-digest.ts';
import { placeOf } from './run-places.ts';

const RUN_LOG_VERSION = 1;
export const MAX_LOG_BYTES = 5 * 1024 * 1024;
const OLDER_FILES = 4;
const NEWLINE = 0x0a;

const lineSchema = runDigestSchema.extend({ schema_version: z.literal(RUN_LOG_VERSION) });

/** Adds a run's line to `runs.jsonl`. Any number of processes may do so at once. */
export async function logRun(
  outFolder: string,
  report: RunReport,
  runFolder: string,
): Promise<void> {
  const line = { schema_version: RUN_LOG_VERSION, ...digestOf(report, placeOf(runFolder)) };
  makeFolder(outFolder);
  // A log that cannot be rotated just now only grows a little longer.
  await rotateIfFull(outFolder).catch(() => {});
  const path = logFile(outFolder, 0);
  await appendLine(path, JSON.stringify(line)).catch((cause: unknown) => {
    throw writeError(path, cause);
  });
}

/** The log's files, oldest first. They need not exist. */
export function runLogFiles(outFolder: string): string[] {
  return Array.from({ length: OLDER_FILES + 1 }, (_, age) => logFile(outFolder, age)).reverse();
}

/** The runs in one file of the log. Lines that are torn, or not ours, are passed over. */
export async function readRunLog(path: string): Promise<RunDigest[]> {
  const file = await open(path);
  try {
    const runs: RunDigest[] = [];
    for await (const line of createInterface({ input: file.createReadStream() })) {
      // Trimming also takes off a byte order mark.
      const run = parseJsonLine(lineSchema, line.trim());
      if (run) runs.push(run);
    }
    return runs;
  } finally {
    await file.close();
  }
}

function logFile(outFolder: string, age: number): string {
  return join(outFolder, age === 0 ? 'runs.jsonl' : `runs.${age}.jsonl`);
}

/** One write to a file opened for appending, which the system never mixes with another's. */
async function appendLine(path: string, line: string): Promise<void> {
  const file = await open(path, 'a+');
  try {
    const bytes = Buffer.from(`${(await endsMidLine(file)) ? '\n' : ''}${line}\n`);
    const { bytesWritten } = await file.write(bytes);
    if (bytesWritten < bytes.length) throw new Error('the disk is full');
  } finally {
    await file.close();
  }
}

async function endsMidLine(file: FileHandle): Promise<boolean> {
  const { size } = await file.stat();
  if (size === 0) return false;
  const { buffer } = await file.read(Buffer.alloc(1), 0, 1, size - 1);
  return buffer[0] !== NEWLINE;
}

/** Writers do not wait for this: a line that lands in the file being renamed is still kept. */
async function rotateIfFull(outFolder: string): Promise<void> {
  const isFull = (): boolean => (statOf(logFile(outFolder, 0))?.size ?? 0) >= MAX_LOG_BYTES;
  if (!isFull()) return;
  const lock = await tryLock(`run-log:${await realpath(outFolder)}`, 'a run');
  if (!('release' in lock)) return;
  try {
    if (!isFull()) return;
    // Only as far as the first gap, so that rotations that fail midway push nothing off the end.
    let free = 1;
    while (free < OLDER_FILES && isFile(logFile(outFolder, free))) free++;
    for (let age = free; age > 0; age--) {
      await rename(logFile(outFolder, age - 1), logFile(outFolder, age));
    }
  } finally {
    lock.release();
  }
}
