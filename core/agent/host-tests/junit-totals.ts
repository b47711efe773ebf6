import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { Parser } from 'htmlparser2';
import { z } from 'zod';
import { isFolder, readText, statOf } from '../../base/files.ts';

const MOST_FAILURES_LISTED = 20;
const LONGEST_MESSAGE = 300;
const MOST_MEGABYTES = 100;
const COUNTERS = new Map<string, 'failures' | 'errors' | 'skipped'>([
  ['failure', 'failures'],
  ['error', 'errors'],
  ['skipped', 'skipped'],
]);

export const junitTotalsSchema = z.object({
  tests: z.int(),
  failures: z.int(),
  errors: z.int(),
  skipped: z.int(),
  /** The first few. */
  failed: z.array(z.object({ name: z.string(), message: z.string() })),
});
export type JunitTotals = z.infer<typeof junitTotalsSchema>;

/** When each report was written, by its path. `place` is one report, or a folder of them. */
export async function reportsAt(place: string): Promise<Map<string, number>> {
  const names = isFolder(place) ? await readdir(place, { recursive: true }) : undefined;
  const paths = names?.filter((name) => name.endsWith('.xml')).map((name) => join(place, name));
  const reports = new Map<string, number>();
  for (const path of paths ?? [place]) {
    const stats = statOf(path);
    if (stats?.isFile()) reports.set(path, stats.mtimeMs);
  }
  return reports;
}

/** Counts the cases themselves, since writers disagree on what their own totals include. */
export async function totalsOf(files: string[]): Promise<JunitTotals> {
  const totals: JunitTotals = { tests: 0, failures: 0, errors: 0, skipped: 0, failed: [] };
  for (const file of files) addCases(totals, await readText(file, MOST_MEGABYTES));
  return totals;
}

function addCases(totals: JunitTotals, xml: string): void {
  /** The open case, until it has a verdict. */
  let undecided: string | undefined;
  const onopentag = (tag: string, attributes: Record<string, string | undefined>): void => {
    if (tag === 'testcase') {
      totals.tests++;
      undecided = [attributes.classname, attributes.name].filter(Boolean).join(' ');
    }
    const counter = COUNTERS.get(tag);
    if (counter === undefined || undecided === undefined) return;
    totals[counter]++;
    if (counter !== 'skipped' && totals.failed.length < MOST_FAILURES_LISTED) {
      const message = (attributes.message ?? '').slice(0, LONGEST_MESSAGE);
      totals.failed.push({ name: undecided, message });
    }
    undecided = undefined;
  };
  const onclosetag = (tag: string): void => {
    if (tag === 'testcase') undecided = undefined;
  };
  new Parser({ onopentag, onclosetag }, { xmlMode: true }).end(xml);
}
