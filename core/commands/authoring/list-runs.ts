import { z } from 'zod';
import { runFilterSchema, runSummarySchema } from '../../evidence/run-index.ts';
import { defineCommand } from '../command.ts';
import { ProjectFiles } from './project-files.ts';

export const listRuns = defineCommand({
  summary: 'List finished runs, newest first, by task, device, status or least severity.',
  effect: 'read',
  input: runFilterSchema.extend({ limit: z.int().min(1).default(100) }),
  output: z.object({ runs: z.array(runSummarySchema), more: z.boolean() }),
  run: ({ limit, ...filter }, { workspace, signal }) =>
    workspace.service(ProjectFiles).runs.list(filter, limit, signal),
});
