import { z } from 'zod';
import { bugListSchema, bugQuerySchema, listBugs } from '../../evidence/history/bugs.ts';
import { healthOf } from '../../evidence/history/health.ts';
import { firstOfLastDays } from '../../evidence/history/run-places.ts';
import { taskHealthSchema } from '../../model/health.ts';
import { defineCommand } from '../command.ts';
import { History } from './history.ts';
import { listRuns } from './list-runs.ts';
import { getRunLog, getTimeline } from './timeline-commands.ts';

/** What looks across runs. */
export const HISTORY_COMMANDS = {
  'run.list': listRuns,
  'run.timeline': getTimeline,
  'run.logcat': getRunLog,

  'findings.list': defineCommand({
    summary: 'List each bug once, across runs and devices, with what is new and gone in a build.',
    effect: 'read',
    input: bugQuerySchema,
    output: bugListSchema,
    run: (query, { workspace, signal }) =>
      listBugs(workspace.service(History).index, query, new Date(), signal),
  }),

  'health.get': defineCommand({
    summary: "Tell how reliably each task's nodes were recognised in past runs, worst first.",
    effect: 'read',
    input: z.strictObject({
      task: z.string().optional(),
      days: z.int().min(1).optional(),
      /** Adds each node's counts by day. */
      trends: z.boolean().default(false),
    }),
    output: z.record(z.string(), taskHealthSchema),
    run({ days, ...options }, { workspace, signal }) {
      const { index } = workspace.service(History);
      return healthOf(index.stored(signal, firstOfLastDays(new Date(), days)), options);
    },
  }),
};
