import { join } from 'node:path';
import { statOf } from '../../base/files.ts';
import { incidentExtraSchema } from '../../model/finding.ts';
import { namesIn } from '../../project/folder-listing.ts';
import { safeName } from '../run-folder.ts';
import { foldTrace, TRACE_FILE } from '../trace-file.ts';
import { dayNameBefore } from './run-places.ts';

/**
 * The first log line of each incident in the runs that were still going on a device at `since`.
 * It reads their traces, because a run can belong to another process.
 */
export async function incidentLinesSince(
  findingsFolder: string,
  serial: string,
  since: Date,
): Promise<Set<string>> {
  const lines = new Set<string>();
  const firstDay = dayNameBefore(since, 1);
  for (const day of (await namesIn(findingsFolder)).filter((name) => name >= firstDay)) {
    const deviceFolder = join(findingsFolder, day, safeName(serial));
    for (const run of await namesIn(deviceFolder)) {
      const folder = join(deviceFolder, run);
      if ((statOf(join(folder, TRACE_FILE))?.mtimeMs ?? 0) < since.getTime()) continue;
      const report = await foldTrace(folder).catch(() => undefined);
      for (const { extra } of report?.findings ?? []) {
        const line = incidentExtraSchema.safeParse(extra).data?.excerpt[0];
        if (line !== undefined) lines.add(line);
      }
    }
  }
  return lines;
}
