import { join, resolve } from 'node:path';
import { z } from 'zod';
import { hasCode, PlayproofError } from '../../base/errors.ts';
import { deliverLate } from '../../evidence/delivery/deliver-late.ts';
import { exportRun } from '../../evidence/delivery/export-run.ts';
import { readStoredReport } from '../../evidence/history/stored-report.ts';
import { REPORT_FILE } from '../../evidence/run-folder.ts';
import { type RebuiltRun, rebuildRun, recoverRuns } from '../../evidence/unfinished-runs.ts';
import { nonEmpty } from '../../model/fields.ts';
import { runReportSchema } from '../../model/run-result.ts';
import { verdictOf } from '../../model/verdict.ts';
import { type Call, defineCommand } from '../command.ts';
import { folderAt, hasTrace, unreportedRunsUnder } from './run-folders.ts';

const nothing = z.strictObject({});

const rebuiltSchema = runReportSchema
  .pick({ run_id: true, task: true, status: true, counts: true })
  .extend({
    verdict: z.string(),
    run_dir: z.string(),
    report_path: z.string().nullable(),
    report_html_path: z.string().nullable(),
  });

/** Looking after what runs leave behind. */
export const UPKEEP_COMMANDS = {
  'run.report': defineCommand({
    summary: "Make a run's report from its trace, or those of all killed runs under a folder.",
    effect: 'write',
    input: z.strictObject({ dir: nonEmpty.optional() }),
    output: z.object({ runs: z.array(rebuiltSchema) }),
    async run({ dir }, call) {
      const { project, exportFolder } = call.workspace;
      const rebuilt = await rebuildAt(dir, call);
      for (const run of rebuilt) {
        const notices = await deliverLate(run, project.config, exportFolder);
        for (const notice of notices) call.report({ kind: 'notice', notice });
      }
      const runs = rebuilt.map(({ report, run_dir, report_path, report_html_path }) => {
        const paths = { run_dir, report_path, report_html_path };
        const { run_id, task, status, counts } = report;
        return { run_id, task, status, counts, verdict: verdictOf(report), ...paths };
      });
      return { runs };
    },
  }),

  'run.export': defineCommand({
    summary: "Zip a run's folder, to send it on.",
    effect: 'write',
    input: z.strictObject({ dir: nonEmpty, to: nonEmpty.optional() }),
    output: z.object({ export_path: z.string() }),
    async run({ dir, to }, { workspace }) {
      const folder = folderAt(dir);
      const report = await readStoredReport(join(folder, REPORT_FILE));
      const target = to
        ? resolve(to)
        : (workspace.exportFolder ?? join(workspace.outFolder, 'exports'));
      return { export_path: await exportRun(folder, report, target) };
    },
  }),

  'cache.status': defineCommand({
    summary: 'Tell where the replay cache is, and how many places it remembers.',
    effect: 'read',
    input: nothing,
    output: z.object({ enabled: z.boolean(), path: z.string(), entries: z.number() }),
    run: async (_, { workspace: { replayCache, project } }) => ({
      enabled: project.config.replay_cache.enabled,
      path: replayCache.path,
      entries: await replayCache.count(),
    }),
  }),

  'cache.clear': defineCommand({
    summary: 'Empty the replay cache, as after a redesign of the game.',
    effect: 'write',
    input: nothing,
    output: z.object({ cleared: z.number() }),
    run: async (_, { workspace }) => ({ cleared: await workspace.replayCache.clear() }),
  }),
};

async function rebuildAt(
  dir: string | undefined,
  { workspace, report }: Call,
): Promise<RebuiltRun[]> {
  const { locale } = workspace.project.config;
  if (dir === undefined) return recoverRuns(workspace, locale);
  const folder = folderAt(dir);
  if (hasTrace(folder)) return [await rebuildRun(workspace, folder, locale)];

  const rebuilt: RebuiltRun[] = [];
  for (const run of await unreportedRunsUnder(folder)) {
    try {
      rebuilt.push(await rebuildRun(workspace, run, locale));
    } catch (error) {
      if (!hasCode(error, 'run-active', 'invalid-file')) throw error;
      report({ kind: 'notice', notice: { code: error.code, message: error.message } });
    }
  }
  if (rebuilt.length > 0) return rebuilt;
  const message = `${folder} is no run's folder, and holds no run that lacks a report. Name a folder with a trace.jsonl.`;
  throw new PlayproofError('bad-argument', message);
}
