import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { isAtLeast, SEVERITIES, severitySchema } from '../model/finding.ts';
import { runReportSchema } from '../model/run-result.ts';
import { toneOf } from '../model/verdict.ts';
import { FileCache, namesIn, stampOf } from '../project/folder-listing.ts';
import { runFileUrl } from './run-folder.ts';

/** How many reports are read at once. */
const BATCH = 16;

const headline = runReportSchema.pick({
  run_id: true,
  task: true,
  device: true,
  status: true,
  cause: true,
  counts: true,
  started_at: true,
  finished_at: true,
});
// The steps are most of a report, and a list has no use for them.
const storedSchema = headline.extend({ findings: runReportSchema.shape.findings });

export const runSummarySchema = headline.extend({
  tone: z.enum(['good', 'mixed', 'bad']),
  /** Where the workbench serves the run's `report.html`. */
  url: z.string(),
});
export type RunSummary = z.infer<typeof runSummarySchema>;

export const runFilterSchema = z.strictObject({
  task: z.string().optional(),
  device: z.string().optional(),
  status: runReportSchema.shape.status.optional(),
  /** Only runs with a finding that is at least this severe. */
  severity: severitySchema.optional(),
});
export type RunFilter = z.infer<typeof runFilterSchema>;

type Place = [day: string, device: string, run: string];

/** The finished runs in a findings folder. It reads only as far back as a question needs. */
export class RunIndex {
  readonly #reports = new FileCache(readHeadline);

  constructor(private readonly folder: string) {}

  /** Newest first. */
  async list(
    filter: RunFilter,
    limit: number,
    signal: AbortSignal,
  ): Promise<{ runs: RunSummary[]; more: boolean }> {
    const runs: RunSummary[] = [];
    for await (const run of this.#newestFirst()) {
      signal.throwIfAborted();
      if (!matches(run, filter)) continue;
      if (runs.length === limit) return { runs, more: true };
      runs.push(run);
    }
    return { runs, more: false };
  }

  async *#newestFirst(): AsyncGenerator<RunSummary> {
    const days = (await namesIn(this.folder)).filter((name) => /^\d{8}$/.test(name));
    for (const day of days.reverse()) {
      const places = await this.#placesOn(day);
      for (let start = 0; start < places.length; start += BATCH) {
        const batch = places.slice(start, start + BATCH);
        const runs = await Promise.all(batch.map((place) => this.#summaryAt(place)));
        yield* runs.filter((run) => run !== undefined);
      }
    }
  }

  /** A run's id begins with its time of day, so no report need be opened to sort them. */
  async #placesOn(day: string): Promise<Place[]> {
    const places: Place[] = [];
    for (const device of await namesIn(join(this.folder, day))) {
      const runs = await namesIn(join(this.folder, day, device));
      for (const run of runs) places.push([day, device, run]);
    }
    return places.sort(([, , a], [, , b]) => Number(a < b) - Number(a > b));
  }

  async #summaryAt(place: Place): Promise<RunSummary | undefined> {
    const path = join(this.folder, ...place, 'report.json');
    const stats = await stat(path).catch(() => undefined);
    const run = stats && (await this.#reports.get({ path, stamp: stampOf(stats) }));
    return run && { ...run, url: runFileUrl([...place, 'report.html']) };
  }
}

async function readHeadline(path: string): Promise<Omit<RunSummary, 'url'> | undefined> {
  try {
    const { findings, ...run } = storedSchema.parse(JSON.parse(await readFile(path, 'utf8')));
    return { ...run, tone: toneOf({ ...run, findings }) };
  } catch {
    return undefined;
  }
}

function matches(run: RunSummary, { task, device, status, severity }: RunFilter): boolean {
  if (task !== undefined && run.task !== task) return false;
  if (device !== undefined && run.device !== device) return false;
  if (status !== undefined && run.status !== status) return false;
  return !severity || SEVERITIES.some((each) => isAtLeast(each, severity) && run.counts[each]);
}
