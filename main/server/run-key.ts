import { createHmac } from 'node:crypto';
import { join } from 'node:path';
import { isSuiteFolderName, reportsOfSuite } from '../../core/evidence/suite/suite-folder.ts';
import { isToken } from './access.ts';

// A report is sandboxed, so the browser sends no cookie for its videos and links. Its address
// carries a key instead, which its relative links inherit, and which opens that one run alone.
// A suite's key also names its folder, and so can be traded for the key of a run that it lists.

const RUN_FILE = /^\/runs(\/\d{8}\/[^/]+\/[^/]+)\/./;
const KEYED = /^\/keyed\/([\w-]+)(?:\.([\w-]+))?(\/.+)$/;
const ESCAPED_SEPARATOR = /%2f|%5c/i;

/** The path of a run's file, with that run's key. Undefined for any other path. */
export function withRunKey(path: string, token: string): string | undefined {
  const run = RUN_FILE.exec(path)?.[1];
  if (!run || ESCAPED_SEPARATOR.test(path)) return undefined;
  const isSuite = isSuiteFolderName(run.split('/').at(-1) ?? '');
  const folder = isSuite ? `.${Buffer.from(run).toString('base64url')}` : '';
  return `/keyed/${keyOf(run, token)}${folder}${path}`;
}

/** The path that a keyed one stands for, if the key is its run's. */
export function openedByRunKey(keyedPath: string, token: string): string | undefined {
  const path = KEYED.exec(keyedPath)?.[3];
  const expected = path && withRunKey(path, token);
  return expected && isToken(keyedPath, expected) ? path : undefined;
}

/** Where a link from a suite's index leads: to that report, with the key of its own run. */
export async function linkedFromSuite(
  keyedPath: string,
  token: string,
  findingsFolder: string,
): Promise<string | undefined> {
  const [, key = '', folder, path = ''] = KEYED.exec(keyedPath) ?? [];
  const suite = Buffer.from(folder ?? '', 'base64url').toString();
  if (!folder || !isToken(key, keyOf(suite, token)) || !RUN_FILE.test(path)) return undefined;
  try {
    const onDisk = (urlPath: string): string => join(findingsFolder, decodeURIComponent(urlPath));
    const reports = await reportsOfSuite(onDisk(suite));
    return reports.includes(onDisk(path.slice('/runs'.length)))
      ? withRunKey(path, token)
      : undefined;
  } catch (error) {
    if (error instanceof URIError) return undefined;
    throw error;
  }
}

function keyOf(run: string, token: string): string {
  return createHmac('sha256', token).update(run).digest('base64url');
}
