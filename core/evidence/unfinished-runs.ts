import { rm } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { hasCode, PlayproofError } from '../base/errors.ts';
import { isFile, isFolder, writeAtomically } from '../base/files.ts';
import type { Config } from '../model/config.ts';
import type { RunReport } from '../model/run-result.ts';
import { namesIn } from '../project/folder-listing.ts';
import { logRun } from './history/run-log.ts';
import { RunFiles } from './recorder/run-files.ts';
import { createRunFolder, type RunFolder } from './run-folder.ts';
import { lockRun } from './run-lock.ts';
import { foldTrace, TRACE_FILE } from './trace-file.ts';
import { type ReportPaths, writeReports } from './write-reports.ts';

// While a run lasts, its process holds a lock and an empty file names it. A name whose lock is
// free is that of a run whose process has died. So no start has to search through old runs.

export interface Outputs {
  outFolder: string;
  findingsFolder: string;
}

export interface OpenRun extends RunFolder {
  /** A run that has no report, as on a full disk, is tried again by the next start. */
  close(outcome: { isReported: boolean }): Promise<void>;
}

export interface RebuiltRun extends ReportPaths {
  report: RunReport;
  run_dir: string;
  /** Whether this is its first report. */
  wasUnfinished: boolean;
}

/** No part of a run's path holds this. */
const JOINT = '+';
const MARKER_NAME = /^\d{8}\+[^+]+\+\d{6}_[\da-f]{6}$/;

export async function openRun(outputs: Outputs, serial: string): Promise<OpenRun> {
  const folder = createRunFolder(outputs.findingsFolder, serial, new Date());
  const release = await lockRun(folder.path);
  const marker = markerOf(outputs, folder.path);
  // Without it, `playproof report` still recovers the run.
  await writeAtomically(marker, '').catch(() => {});
  return {
    ...folder,
    async close({ isReported }) {
      if (isReported) await rm(marker, { force: true }).catch(() => {});
      release();
    },
  };
}

/** Makes a run's reports again from its trace. Throws while the run is still going. */
export async function rebuildRun(
  outputs: Outputs,
  folder: string,
  locale: Config['locale'],
): Promise<RebuiltRun> {
  const release = await lockRun(folder);
  try {
    const report = await foldTrace(folder);
    const files = new RunFiles(folder, ({ message }) => {
      throw new PlayproofError('write-failed', message);
    });
    const paths = await writeReports(files, report, locale);
    const marker = markerOf(outputs, folder);
    const wasUnfinished = isFile(marker);
    if (wasUnfinished) {
      await logRun(outputs.outFolder, report, folder);
      await rm(marker, { force: true });
    }
    return { report, run_dir: folder, wasUnfinished, ...paths };
  } finally {
    release();
  }
}

/** Reports the runs whose process has died. One that fails throws, after the others are done. */
export async function recoverRuns(
  outputs: Outputs,
  locale: Config['locale'],
): Promise<RebuiltRun[]> {
  const recovered: RebuiltRun[] = [];
  const failures: unknown[] = [];
  for (const name of await namesIn(markersFolder(outputs))) {
    if (!MARKER_NAME.test(name)) continue;
    const folder = join(outputs.findingsFolder, ...name.split(JOINT));
    const forget = (): Promise<void> => rm(join(markersFolder(outputs), name), { force: true });
    try {
      if (isFile(join(folder, TRACE_FILE)))
        recovered.push(await rebuildRun(outputs, folder, locale));
      else if (!isFolder(folder)) await forget();
    } catch (error) {
      if (hasCode(error, 'invalid-file')) await forget();
      else if (!hasCode(error, 'run-active')) failures.push(error);
    }
  }
  if (failures.length > 0) throw failures[0];
  return recovered;
}

/** How many runs `recoverRuns` would report. */
export async function countKilledRuns(outputs: Outputs): Promise<number> {
  let count = 0;
  for (const name of await namesIn(markersFolder(outputs))) {
    const folder = join(outputs.findingsFolder, ...name.split(JOINT));
    if (!MARKER_NAME.test(name) || !isFile(join(folder, TRACE_FILE))) continue;
    const release = await lockRun(folder).catch(() => undefined);
    release?.();
    if (release) count++;
  }
  return count;
}

function markersFolder({ outFolder }: Outputs): string {
  return join(outFolder, 'cache', 'unfinished');
}

function markerOf(outputs: Outputs, folder: string): string {
  const parts = relative(outputs.findingsFolder, folder).split(sep);
  return join(markersFolder(outputs), parts.join(JOINT));
}
