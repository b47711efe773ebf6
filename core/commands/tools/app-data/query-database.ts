import { z } from 'zod';
import { dataPath } from '../../../device/app-data/data-paths.ts';
import { assertReadOnly, copyDatabase, runQuery } from '../../../device/app-data/sqlite-query.ts';
import { anApp } from '../apps/arguments.ts';
import { succeeded } from '../arguments.ts';
import { defineTool } from '../tool.ts';
import { aDataPath, withData } from './reach.ts';

export const queryDatabase = defineTool({
  summary: "Run one read-only SQL query on a copy of an app's SQLite database.",
  effect: 'privileged',
  onlyReads: true,
  input: anApp.extend({
    path: aDataPath.describe('Such as "databases/game.db".'),
    sql: z.string().min(1).max(10_000),
    params: z
      .array(z.union([z.string().max(10_000), z.number(), z.null()]))
      .max(100)
      .default([]),
    max_rows: z.int().min(1).max(1000).default(100),
    timeout_s: z.number().positive().max(60).default(10),
  }),
  output: succeeded.extend({
    columns: z.array(z.string()),
    rows: z.array(z.array(z.unknown())),
    truncated: z.boolean(),
  }),
  async run(input, call) {
    const { sql, params, max_rows: maxRows, timeout_s } = input;
    const { signal } = call;
    assertReadOnly(sql);
    const copy = await withData(input, call, async (folder) =>
      copyDatabase(folder, await folder.require(dataPath(input.path), 'file', signal), signal),
    );
    const result = await runQuery({ ...copy, sql, params, maxRows }, timeout_s * 1000, signal);
    return { ok: true as const, ...result };
  },
});
