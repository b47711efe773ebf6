import { parentPort, workerData } from 'node:worker_threads';
import initSqlJs, { type SqlValue, type Statement } from 'sql.js';
import { messageOf } from '../../base/errors.ts';
import type { Cell, QueryJob, QueryReply, QueryResult } from './sqlite-query.ts';
import { withLogApplied } from './write-ahead-log.ts';

// This SQLite has only a file system in memory, so no statement can reach a file of the host.

const MAX_CELL_LENGTH = 2000;
const MAX_RESULT_LENGTH = 100_000;
const HEAP_BYTES = 256 * 1024 * 1024;

/** A form of `Statement.get` that the library's types leave out. */
type GetRow = (params: null, config: { useBigInt: true }) => (SqlValue | bigint)[];

async function query({ database, wal, sql, params, maxRows }: QueryJob): Promise<QueryResult> {
  const { Database } = await initSqlJs();
  const copy = new Database(withLogApplied(Buffer.from(database), Buffer.from(wal)));
  copy.run(`PRAGMA hard_heap_limit = ${HEAP_BYTES}; PRAGMA query_only = ON`);
  if (Array.from(copy.iterateStatements(sql)).length !== 1) throw new Error('give one statement');
  return rowsOf(copy.prepare(sql, params), maxRows);
}

function rowsOf(statement: Statement, maxRows: number): QueryResult {
  const result: QueryResult = { columns: statement.getColumnNames(), rows: [], truncated: false };
  const getRow = statement.get.bind(statement) as GetRow;
  let length = 0;
  while (statement.step()) {
    const values = getRow(null, { useBigInt: true });
    const row = values.map(cellOf);
    length += JSON.stringify(row).length;
    if (result.rows.length === maxRows || length > MAX_RESULT_LENGTH) {
      return { ...result, truncated: true };
    }
    result.rows.push(row);
    result.truncated ||= values.some(isTooLong);
  }
  return result;
}

function isTooLong(value: SqlValue | bigint): boolean {
  const hasLength = typeof value === 'string' || value instanceof Uint8Array;
  return hasLength && value.length > MAX_CELL_LENGTH;
}

function cellOf(value: SqlValue | bigint): Cell {
  if (typeof value === 'string')
    return isTooLong(value) ? `${value.slice(0, MAX_CELL_LENGTH)}…` : value;
  if (value instanceof Uint8Array) {
    const base64 = Buffer.from(value.subarray(0, MAX_CELL_LENGTH)).toString('base64');
    return { bytes: value.length, base64 };
  }
  if (value === null) return null;
  const isExact =
    typeof value === 'bigint' ? Number.isSafeInteger(Number(value)) : Number.isFinite(value);
  return isExact ? Number(value) : String(value);
}

const reply: QueryReply = await query(workerData as QueryJob).catch((error: unknown) => ({
  error: messageOf(error),
}));
parentPort?.postMessage(reply);
