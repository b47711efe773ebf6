import { stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { NodeStats } from '../../model/node-stats.ts';
import { toneOf } from '../../model/verdict.ts';
import { FileCache, namesIn, stampOf } from '../../project/folder-listing.ts';
import { REPORT_FILE } from '../run-folder.ts';
import { digestOf, type RunDigest } from './run-digest.ts';
import { readRunLog, runLogFiles } from './run-log.ts';
import { isDayName, type Place, placeOf } from './run-places.ts';
import { readStoredReport } from './stored-report.ts';

/** How many reports are read at once. It bounds the open files, and the work between two turns. */
const BATCH = 16;

/** A run whose report is on disk, without the steps and evidence that are most of a report. */
export interface StoredRun extends RunDigest {
  place: Place;
  tone: ReturnType<typeof toneOf>;
  node_stats: Record<string, NodeStats>;
}

/** The finished runs of a project. It reads only as far back as a question needs, and only once. */
export class RunIndex {
  readonly #reports = new FileCache(readStoredRun);
  readonly #logs = new FileCache(readRunLog);

  constructor(
    readonly findingsFolder: string,
    private readonly outFolder: string,
  ) {}

  /** The runs with a readable report, newest first, back to the day named `firstDay`. */
  async *stored(signal: AbortSignal, firstDay = ''): AsyncGenerator<StoredRun> {
    yield* this.readEach(
      (folder) => read(this.#reports, join(folder, REPORT_FILE)),
      signal,
      firstDay,
    );
  }

  /** What `readRun` makes of each run's folder, newest first, whether the run has ended or not. */
  async *readEach<Value>(
    readRun: (folder: string) => Promise<Value | undefined>,
    signal: AbortSignal,
    firstDay = '',
  ): AsyncGenerator<Value> {
    const days = (await namesIn(this.findingsFolder)).filter(isDayName);
    for (const day of days.filter((each) => each >= firstDay).reverse()) {
      const places = await this.#placesOn(day);
      for (let start = 0; start < places.length; start += BATCH) {
        signal.throwIfAborted();
        const reads = places
          .slice(start, start + BATCH)
          .map((place) => readRun(join(this.findingsFolder, ...place)));
        for (const value of await Promise.all(reads)) if (value !== undefined) yield value;
      }
    }
  }

  /** Each run once, in no order: from its report, or from the run log where that is gone. */
  async everKnown(signal: AbortSignal): Promise<(StoredRun | RunDigest)[]> {
    const byFolder = new Map<string, StoredRun | RunDigest>();
    for (const file of runLogFiles(this.outFolder)) {
      signal.throwIfAborted();
      for (const run of (await read(this.#logs, file)) ?? []) byFolder.set(run.folder, run);
    }
    for await (const run of this.stored(signal)) byFolder.set(run.folder, run);
    return [...byFolder.values()];
  }

  /** A run's id begins with its time of day, so no report need be opened to sort them. */
  async #placesOn(day: string): Promise<Place[]> {
    const places: Place[] = [];
    for (const device of await namesIn(join(this.findingsFolder, day))) {
      const runs = await namesIn(join(this.findingsFolder, day, device));
      for (const run of runs) places.push([day, device, run]);
    }
    return places.sort(([, , a], [, , b]) => Number(a < b) - Number(a > b));
  }
}

/** A file that is missing or unreadable is passed over. */
async function read<Value>(cache: FileCache<Value>, path: string): Promise<Value | undefined> {
  try {
    const stats = await stat(path);
    return stats.isFile() ? await cache.get({ path, stamp: stampOf(stats) }) : undefined;
  } catch {
    return undefined;
  }
}

async function readStoredRun(file: string): Promise<StoredRun> {
  const report = await readStoredReport(file);
  const place = placeOf(dirname(file));
  return { ...digestOf(report, place), place, tone: toneOf(report), node_stats: report.node_stats };
}
