import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { PlayproofError } from '../../base/errors.ts';
import { installedPath } from '../../base/installation.ts';
import { withDeadline } from '../../base/waiting.ts';
import type { DataEntry, DataFolder } from './data-folder.ts';
import { WAL_HEADER_BYTES } from './write-ahead-log.ts';

// Phones have no sqlite3, so a copy of the database is queried here.

export interface DatabaseCopy {
  database: Uint8Array;
  wal: Uint8Array;
}

export interface QueryJob extends DatabaseCopy {
  sql: string;
  params: (string | number | null)[];
  maxRows: number;
}

/** An integer that JSON cannot hold exactly is given as text. */
export type Cell = string | number | null | { bytes: number; base64: string };

export interface QueryResult {
  columns: string[];
  rows: Cell[][];
  /** Whether rows were left off, or a long value cut. */
  truncated: boolean;
}

export type QueryReply = QueryResult | { error: string };

const COPY_ATTEMPTS = 3;
const SIGNATURE = 'SQLite format 3\0';
const NO_LOG = Buffer.alloc(0);

/** SQLite refuses to write anyway. This gives the reason, before anything is copied. */
export function assertReadOnly(sql: string): void {
  const statement = sql.replace(/^(?:\s|--.*\n|\/\*(?:(?!\*\/)[^])*\*\/)*/, '');
  if (/^(select|with|values|pragma|explain)\b/i.test(statement)) return;
  const message =
    'Only a query is run: SELECT, WITH, VALUES, PRAGMA or EXPLAIN. To change a database, write the file or restore a save.';
  throw new PlayproofError('refused', message);
}

/** The app may go on running. Its log covers what it changes meanwhile, unless that starts anew. */
export async function copyDatabase(
  folder: DataFolder,
  file: DataEntry,
  signal: AbortSignal,
): Promise<DatabaseCopy> {
  const readLog = async (mostBytes?: number): Promise<Buffer> => {
    const log = await folder.find(`${file.path}-wal`, signal);
    return log?.kind === 'file' ? folder.read(log, signal, mostBytes) : NO_LOG;
  };
  for (let attempt = 0; attempt < COPY_ATTEMPTS; attempt++) {
    const header = await readLog(WAL_HEADER_BYTES);
    const database = await folder.read(file, signal);
    if (database.length > 0 && database.toString('latin1', 0, SIGNATURE.length) !== SIGNATURE) {
      const message = `${file.path} is not an SQLite database, or is encrypted.`;
      throw new PlayproofError('action-failed', message);
    }
    const wal = await readLog();
    if (wal.subarray(0, WAL_HEADER_BYTES).equals(header)) return { database, wal };
  }
  const message = `${folder.app} kept rewriting ${file.path} while it was copied. Stop the app, and try again.`;
  throw new PlayproofError('action-failed', message);
}

/** On a thread of its own, since nothing else can stop a query that never ends. */
export async function runQuery(
  job: QueryJob,
  limitMs: number,
  signal: AbortSignal,
): Promise<QueryResult> {
  const worker = new Worker(installedPath('dist', 'sqlite-worker.js'), { workerData: job });
  const error = (): Error =>
    new PlayproofError('timed-out', `The query was stopped after ${limitMs / 1000} s. Narrow it.`);
  try {
    const [reply] = (await withDeadline({ ms: limitMs, signal, error }, (bounded) =>
      once(worker, 'message', { signal: bounded }),
    )) as [QueryReply];
    if ('error' in reply)
      throw new PlayproofError('action-failed', `The query failed: ${reply.error}.`);
    return reply;
  } finally {
    await worker.terminate();
  }
}
