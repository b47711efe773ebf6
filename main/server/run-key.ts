import { createHmac } from 'node:crypto';
import { isToken } from './access.ts';

// A report is sandboxed, so the browser sends no cookie for its videos and links. Its address
// carries a key instead, which its relative links inherit, and which opens that one run alone.

const RUN_FILE = /^\/runs(\/\d{8}\/[^/]+\/[^/]+)\/./;
const KEYED = /^\/keyed\/[\w-]+(\/.+)$/;
const ESCAPED_SEPARATOR = /%2f|%5c/i;

/** The path of a run's file, with that run's key. Undefined for any other path. */
export function withRunKey(path: string, token: string): string | undefined {
  const run = RUN_FILE.exec(path)?.[1];
  if (!run || ESCAPED_SEPARATOR.test(path)) return undefined;
  return `/keyed/${createHmac('sha256', token).update(run).digest('base64url')}${path}`;
}

/** The path that a keyed one stands for, if the key is its run's. */
export function openedByRunKey(keyedPath: string, token: string): string | undefined {
  const path = KEYED.exec(keyedPath)?.[1];
  const expected = path && withRunKey(path, token);
  return expected && isToken(keyedPath, expected) ? path : undefined;
}
