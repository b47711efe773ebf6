import { dirname, join, resolve } from 'node:path';
import { PlayproofError } from '../../base/errors.ts';
import { isFile, isFolder } from '../../base/files.ts';
import { REPORT_FILE } from '../../evidence/run-folder.ts';
import { TRACE_FILE } from '../../evidence/trace-file.ts';
import { namesIn } from '../../project/folder-listing.ts';

/** From a project down to a run: outputs, findings, the day, the device, the run. */
const MAX_DEPTH = 5;

/** A path as typed: a folder, or a file such as the report, which stands for its folder. */
export function folderAt(path: string): string {
  const full = resolve(path);
  if (isFolder(full)) return full;
  if (isFile(full)) return dirname(full);
  throw new PlayproofError('bad-argument', `There is no folder ${full}. Check the path.`);
}

export function hasTrace(folder: string): boolean {
  return isFile(join(folder, TRACE_FILE));
}

/** The runs under a folder that have no report. */
export async function unreportedRunsUnder(folder: string, depth = MAX_DEPTH): Promise<string[]> {
  if (hasTrace(folder)) return isFile(join(folder, REPORT_FILE)) ? [] : [folder];
  const runs: string[] = [];
  for (const name of depth > 0 ? await namesIn(folder) : []) {
    if (name !== 'node_modules')
      runs.push(...(await unreportedRunsUnder(join(folder, name), depth - 1)));
  }
  return runs;
}
