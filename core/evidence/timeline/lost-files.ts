import { readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { isFile } from '../../base/files.ts';
import type { Gap, Timeline } from '../../model/timeline/timeline.ts';
import { readNodeFrames } from '../node-frames.ts';
import { REPORT_PAGE } from '../run-folder.ts';
import { DEVICE_LOG_FILE } from './device-log.ts';

/** The timeline without the files that are gone from its folder, and what is missing for that. */
export async function withoutLostFiles(
  timeline: Timeline,
  folder: string,
): Promise<{ timeline: Timeline; gaps: Gap[] }> {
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
    const message = `${what} gone from the run's folder: ${lost} of ${of}.`;
    if (lost > 0) gaps.push({ code, message });
  };
  const lostPictures = pictures.filter((file) => !present.has(file));
  lose('pictures-gone', 'Pictures', lostPictures.length, pictures.length);
  lose('videos-gone', 'Videos', timeline.clips.length - clips.length, timeline.clips.length);
  const kept = await readNodeFrames(folder, timeline.task);
  const missed = kept?.frames.filter(({ diagnosis }) => diagnosis) ?? [];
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
