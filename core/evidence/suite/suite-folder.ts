import { join } from 'node:path';
import { type SuiteReport, suiteReportSchema } from '../../model/suite/suite-result.ts';
import { readJsonFile } from '../../project/json-file.ts';

// A suite's folder stands among those of its runs, and is named like one with a suffix.

export const SUITE_SUFFIX = '_suite';
export const SUITE_FILE = 'suite.json';
export const INDEX_FILE = 'index.html';

export function isSuiteFolderName(name: string): boolean {
  return /^\d{6}_[\da-f]{6}_suite$/.test(name);
}

/** Undefined where it is missing or unreadable. */
export function readSuiteReport(folder: string): Promise<SuiteReport | undefined> {
  return readJsonFile(join(folder, SUITE_FILE), suiteReportSchema).catch(() => undefined);
}

/** The full paths of the pages that a suite's index links to. */
export async function reportsOfSuite(folder: string): Promise<string[]> {
  const attempts = (await readSuiteReport(folder))?.cases ?? [];
  return attempts.flatMap(({ report_html_path: page }) => (page ? join(folder, page) : []));
}
