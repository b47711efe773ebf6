import { mkdirSync, type Stats, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { despiteScanners } from './despite-scanners.ts';
import { messageOf, PlayproofError, systemCode } from './errors.ts';
import { LIMITS, MEGABYTE } from './limits.ts';

const REASONS: Record<string, string> = {
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EBUSY: 'another program has it open',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EISDIR: 'it is a folder',
  ENOTDIR: 'part of its path is a file',
  EEXIST: 'part of its path is a file',
  ENOENT: 'part of its path does not exist',
};

function reasonFor(error: unknown): string {
  return REASONS[systemCode(error) ?? ''] ?? messageOf(error);
}

/** The path's details, or undefined where it cannot be reached for any reason. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

export function isFile(path: string): boolean {
  return statOf(path)?.isFile() ?? false;
}

export function isFolder(path: string): boolean {
  return statOf(path)?.isDirectory() ?? false;
}

export async function readBytes(path: string, maxMegabytes: number): Promise<Buffer> {
  const stats = statOf(path);
  if (!stats?.isFile()) {
    const state = stats ? 'is not a file' : 'does not exist';
    throw new PlayproofError('invalid-file', `${path} ${state}. Check the path.`);
  }
  if (stats.size > maxMegabytes * MEGABYTE) {
    const message = `${path} is over the limit of ${maxMegabytes} MB. Check that it is the right file, or make it smaller.`;
    throw new PlayproofError('invalid-file', message);
  }
  try {
    return await readFile(path);
  } catch (cause) {
    throw new PlayproofError('invalid-file', `Cannot read ${path}: ${reasonFor(cause)}.`, {
      cause,
    });
  }
}

/** Reads UTF-8 or UTF-16, with or without a byte order mark. */
export async function readText(
  path: string,
  maxMegabytes: number = LIMITS.textMegabytes,
): Promise<string> {
  const bytes = await readBytes(path, maxMegabytes);
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch (cause) {
    // Guessing a legacy code page would silently change the text that a task looks for.
    const message = `${path} is neither UTF-8 nor UTF-16. Save it again as UTF-8.`;
    throw new PlayproofError('invalid-file', message, { cause });
  }
}

function encodingOf([first, second]: Buffer): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  return 'utf-8';
}

export function writeError(path: string, cause: unknown): PlayproofError {
  const message = `Cannot write ${path}: ${reasonFor(cause)}. Mend that, or choose another place.`;
  return new PlayproofError('write-failed', message, { cause });
}

export function makeFolder(path: string): void {
  try {
    makeWithParents(path);
  } catch (cause) {
    throw writeError(path, cause);
  }
}

/** Node's own recursive mkdir spins for ever where the system refuses with ENOENT, as in /proc. */
function makeWithParents(path: string): void {
  if (isFolder(path)) return;
  if (dirname(path) !== path) makeWithParents(dirname(path));
  try {
    mkdirSync(path);
  } catch (error) {
    if (!isFolder(path)) throw error;
  }
}

/** Leaves the whole old file or the whole new one, and makes missing folders. */
export async function writeAtomically(path: string, content: string | Buffer): Promise<void> {
  try {
    makeWithParents(dirname(path));
    await despiteScanners(() => writeFileAtomic(path, content));
  } catch (cause) {
    throw writeError(path, cause);
  }
}
