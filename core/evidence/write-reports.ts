import { join } from 'node:path';
import type { Config } from '../model/config.ts';
import type { RunReport } from '../model/run-result.ts';
import type { RunFiles } from './recorder/run-files.ts';
import { renderReportPage } from './report/page.ts';
import { REPORT_FILE, REPORT_PAGE } from './run-folder.ts';

/** Each is null where it could not be written. */
export interface ReportPaths {
  report_path: string | null;
  report_html_path: string | null;
}

/** The JSON goes last, because lists take it as the sign that a run can be opened. */
export async function writeReports(
  files: RunFiles,
  report: RunReport,
  locale: Config['locale'],
): Promise<ReportPaths> {
  const page = renderReportPage(report, files.folder, locale);
  const html = await files.write(REPORT_PAGE, page);
  const json = await files.write(REPORT_FILE, `${JSON.stringify(report, null, 2)}\n`);
  const pathOf = (name: string | undefined): string | null =>
    name ? join(files.folder, name) : null;
  return { report_path: pathOf(json), report_html_path: pathOf(html) };
}
