import { messageOf } from '../../base/errors.ts';
import type { Config } from '../../model/config.ts';
import type { Notice } from '../../model/run-event.ts';
import type { RebuiltRun } from '../unfinished-runs.ts';
import { exportRun } from './export-run.ts';
import { notify } from './notify.ts';

/** Exports and posts a run whose process died before it could. Returns what went wrong. */
export async function deliverLate(
  { report, run_dir, report_path: reportPath, wasUnfinished }: RebuiltRun,
  config: Config,
  exportFolder: string | undefined,
): Promise<Notice[]> {
  if (!wasUnfinished || !config.findings.enabled) return [];
  const notices: Notice[] = [];
  let exportPath: string | null = null;
  try {
    if (exportFolder !== undefined && report.findings.length > 0) {
      exportPath = await exportRun(run_dir, report, exportFolder);
    }
  } catch (error) {
    notices.push({ code: 'write-failed', message: messageOf(error) });
  }
  return [...notices, ...(await notify(config, { report, reportPath, exportPath }))];
}
