import { join } from 'node:path';
import { hasCode, PlayproofError } from '../../base/errors.ts';
import { isFile, readText } from '../../base/files.ts';
import { LIMITS } from '../../base/limits.ts';
import { TimelineFold } from '../../model/timeline/fold-timeline.ts';
import { type Gap, type Timeline, timelineSchema } from '../../model/timeline/timeline.ts';
import { readStoredReport } from '../history/stored-report.ts';
import { placeOf } from '../history/run-places.ts';
import { REPORT_FILE } from '../run-folder.ts';
import { damageNotice, readTrace, TRACE_FILE } from '../trace-file.ts';
import { withoutLostFiles } from './lost-files.ts';
import { eventsOf } from './report-events.ts';

export const TIMELINE_FILE = 'timeline.json';

export interface OpenedTimeline {
  timeline: Timeline;
  gaps: Gap[];
}

/** A run's timeline, from whatever is left of its folder. It names no file that is gone. */
export async function openTimeline(folder: string): Promise<OpenedTimeline> {
  const { timeline, gaps } = (await fromDigest(folder)) ?? (await fromOlderSources(folder));
  // The folder may have been moved here from another machine.
  const placed = { ...timeline, folder: placeOf(folder).join('/') };
  const checked = await withoutLostFiles(placed, folder);
  return { timeline: checked.timeline, gaps: [...gaps, ...checked.gaps] };
}

async function fromDigest(folder: string): Promise<OpenedTimeline | undefined> {
  try {
    const json: unknown = JSON.parse(
      await readText(join(folder, TIMELINE_FILE), LIMITS.reportMegabytes),
    );
    return { timeline: timelineSchema.parse(json), gaps: [] };
  } catch {
    // It is only a quicker way to what the trace holds.
    return undefined;
  }
}

async function fromOlderSources(folder: string): Promise<OpenedTimeline> {
  const fold = new TimelineFold();
  try {
    const damaged = await readTrace(folder, (event) => fold.add(event));
    return { timeline: fold.timeline(), gaps: damaged > 0 ? [damageNotice(damaged)] : [] };
  } catch (error) {
    if (!hasCode(error, 'invalid-file')) throw error;
    if (isFile(join(folder, REPORT_FILE))) return fromReport(folder);
    if (isFile(join(folder, TRACE_FILE))) throw error;
    const timeline = join(folder, TIMELINE_FILE);
    const message = isFile(timeline)
      ? `${timeline} is damaged, or from a newer Playproof, and the run's trace and report are gone. Copy the run's folder again.`
      : `${folder} holds no run: its timeline, trace and report are all gone.`;
    throw new PlayproofError('invalid-file', message);
  }
}

async function fromReport(folder: string): Promise<OpenedTimeline> {
  const fold = new TimelineFold();
  const report = await readStoredReport(join(folder, REPORT_FILE));
  for (const event of eventsOf(report)) fold.add(event);
  const message = 'The trace is gone or unreadable, so only steps, findings and vitals show.';
  return { timeline: fold.timeline(), gaps: [{ code: 'trace-gone', message }] };
}
