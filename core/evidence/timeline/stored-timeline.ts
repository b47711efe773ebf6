import { readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { hasCode, PlayproofError } from '../../base/errors.ts';
import { isFile, readText } from '../../base/files.ts';
import { LIMITS } from '../../base/limits.ts';
import type { RunEvent, RunEventBody } from '../../model/run-event.ts';
import type { RunReport } from '../../model/run-result.ts';
import { TimelineFold } from '../../model/timeline/fold-timeline.ts';
import { type Gap, type Timeline, timelineSchema } from '../../model/timeline/timeline.ts';
import { readStoredReport } from '../history/stored-report.ts';
import { placeOf } from '../history/run-places.ts';
import { readNodeFrames } from '../node-frames.ts';
import { REPORT_FILE, REPORT_PAGE } from '../run-folder.ts';
import { readTrace, TRACE_FILE } from '../trace-file.ts';
import { DEVICE_LOG_FILE } from './device-log.ts';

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
    const message = `${damaged} of the trace's lines could not be read, and are left out.`;
    return {
      timeline: fold.timeline(),
      gaps: damaged > 0 ? [{ code: 'trace-damaged', message }] : [],
    };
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
  for (const event of eventsOf(await readStoredReport(join(folder, REPORT_FILE)))) fold.add(event);
  const message = 'The trace is gone or unreadable, so only steps, findings and vitals show.';
  return { timeline: fold.timeline(), gaps: [{ code: 'trace-gone', message }] };
}

/** As much of the trace as a report tells. */
function eventsOf(report: RunReport): RunEvent[] {
  const { run_id, task, device, started_at, status, error, cause, handoff } = report;
  const start = Date.parse(started_at);
  const events: RunEvent[] = [];
  // Unlike `toISOString`, this gives null for a time beyond what a date can hold.
  const timeAt = (t: number): string => new Date(start + t).toJSON() ?? started_at;
  const add = (t: number, body: RunEventBody): void =>
    void events.push({ t, time: timeAt(t), ...body });
  const timeOf = (time: string): number => Math.max(0, Date.parse(time) - start);

  add(0, { event: 'run_started', schema_version: 1, run_id, task, device });
  if (report.device_facts) add(0, { event: 'device_described', facts: report.device_facts });
  for (const [
    step,
    { t, node, label, recognition: hit, does, thumbnail },
  ] of report.steps.entries()) {
    add(t, { event: 'node_recognized', node, label, hit, arrival: 'direct', does });
    if (thumbnail) add(t, { event: 'thumbnail', step, file: thumbnail });
  }
  for (const finding of report.findings) add(timeOf(finding.time), { event: 'finding', finding });
  for (const { t, ...sample } of report.vitals) add(t, { event: 'vitals', sample });
  events.sort((a, b) => a.t - b.t);
  if (status !== 'interrupted') {
    add(timeOf(report.finished_at), { event: 'run_finished', status, error, cause, handoff });
  }
  return events;
}

async function withoutLostFiles(timeline: Timeline, folder: string): Promise<OpenedTimeline> {
  const pictures = timeline.moments.flatMap(({ picture }) => picture ?? []);
  const thumbnails = timeline.moments.flatMap(({ thumbnail }) => thumbnail ?? []);
  const videos = timeline.clips.map(({ file }) => file);
  const present = await filesAmong([...pictures, ...thumbnails, ...videos], folder);
  const clips = timeline.clips.filter(({ file }) => present.has(file));
  const moments = timeline.moments.map(({ picture, thumbnail, ...moment }) => ({
    ...moment,
    picture: [picture, thumbnail].find((file) => present.has(file ?? '')),
  }));

  const gaps: Gap[] = [];
  const lose = (code: Gap['code'], what: string, lost: number, of: number): void => {
    if (lost > 0)
      gaps.push({ code, message: `${what} gone from the run's folder: ${lost} of ${of}.` });
  };
  lose(
    'pictures-gone',
    'Pictures',
    pictures.filter((file) => !present.has(file)).length,
    pictures.length,
  );
  lose('videos-gone', 'Videos', timeline.clips.length - clips.length, timeline.clips.length);
  const missed =
    (await readNodeFrames(folder, timeline.task))?.frames.filter(({ diagnosis }) => diagnosis) ??
    [];
  const lostMisses = missed.filter(({ file }) => !isFile(join(folder, file)));
  lose('frames-gone', 'Frames of misses', lostMisses.length, missed.length);
  if (!isFile(join(folder, DEVICE_LOG_FILE))) {
    gaps.push({ code: 'log-gone', message: "The device's log was not kept, or is gone." });
  }
  if (timeline.ending && !isFile(join(folder, REPORT_PAGE))) {
    const message = 'report.html is gone. "playproof report" makes it again from the trace.';
    gaps.push({ code: 'report-gone', message });
  }
  return { timeline: { ...timeline, moments, clips }, gaps };
}

/** A long run has thousands of files in a few folders, so those are listed. None lies outside. */
async function filesAmong(names: string[], folder: string): Promise<Set<string>> {
  const present = new Set<string>();
  for (const inner of new Set(names.map((name) => dirname(name)))) {
    if (!/^(\.|[\w-]+)$/.test(inner)) continue;
    for (const name of await readdir(join(folder, inner)).catch(() => [])) {
      present.add(inner === '.' ? name : `${inner}/${name}`);
    }
  }
  return present;
}
