import { join } from 'node:path';
import { z } from 'zod';
import { runDigestSchema } from '../../evidence/history/run-digest.ts';
import type { StoredRun } from '../../evidence/history/run-index.ts';
import { firstOfLastDays } from '../../evidence/history/run-places.ts';
import { REPORT_PAGE, runFileUrl } from '../../evidence/run-folder.ts';
import { isAtLeast, severitySchema } from '../../model/finding.ts';
import { defineCommand } from '../command.ts';
import { History } from './history.ts';

const headlineSchema = runDigestSchema.omit({ passed: true, findings: true });

const summarySchema = headlineSchema.extend({
  tone: z.enum(['good', 'mixed', 'bad']),
  /** The run's `report.html` on disk, and where the workbench serves it. */
  path: z.string(),
  url: z.string(),
});
type RunSummary = z.infer<typeof summarySchema>;

const filterSchema = z.strictObject({
  task: z.string().optional(),
  device: z.string().optional(),
  status: runDigestSchema.shape.status.optional(),
  /** Only runs with a finding that is at least this severe. */
  severity: severitySchema.optional(),
});

export const listRuns = defineCommand({
  summary: 'List finished runs, newest first, by task, device, status, least severity or age.',
  effect: 'read',
  input: filterSchema.extend({
    days: z.int().min(1).optional(),
    limit: z.int().min(1).default(100),
  }),
  output: z.object({ runs: z.array(summarySchema), more: z.boolean() }),
  async run({ days, limit, ...filter }, { workspace, signal }) {
    const { index } = workspace.service(History);
    const runs: RunSummary[] = [];
    for await (const run of index.stored(signal, firstOfLastDays(new Date(), days))) {
      if (!matches(run, filter)) continue;
      if (runs.length === limit) return { runs, more: true };
      runs.push(summaryOf(run, index.findingsFolder));
    }
    return { runs, more: false };
  },
});

function matches(run: StoredRun, filter: z.infer<typeof filterSchema>): boolean {
  const { task, device, status, severity } = filter;
  if (task !== undefined && run.task !== task) return false;
  if (device !== undefined && run.device !== device) return false;
  if (status !== undefined && run.status !== status) return false;
  return !severity || run.findings.some((finding) => isAtLeast(finding.severity, severity));
}

function summaryOf(run: StoredRun, findingsFolder: string): RunSummary {
  const page = [...run.place, REPORT_PAGE];
  return {
    ...headlineSchema.parse(run),
    tone: run.tone,
    path: join(findingsFolder, ...page),
    url: runFileUrl(page),
  };
}
