import { areaOf, boxOf, intersect, scaleBox } from '../../model/geometry.ts';
import type { Corners, ProbeFrame } from '../../model/plugin-api.ts';
import { type Region, regionOf, toPicture } from '../frame.ts';
import { readLines } from '../ocr/sight-ocr.ts';
import type { Search } from '../search.ts';

const WHOLE: Corners = [0, 0, 1, 1];

/** What a plug-in's probe is shown. */
export function probeFrameOf(search: Search, settings: ProbeFrame['settings']): ProbeFrame {
  const { frame, workers, signal } = search;
  const { width, height } = frame.size;
  const regionAt = (roi = WHOLE): Region => {
    const box = intersect(scaleBox(roi, { x: width, y: height }), boxOf(frame.size));
    if (areaOf(toPicture(frame, box)) > 0) return regionOf(frame, box);
    throw new RangeError(`[${String(roi)}] is no part of the screen. Give fractions from 0 to 1`);
  };
  const pixels: ProbeFrame['pixels'] = async (roi) => ({
    ...(await workers.pixels.run('rgb', { cutout: regionAt(roi).cutout }, signal)),
    channels: 3,
  });

  return {
    width,
    height,
    settings,
    pixels,
    async meanColor(roi) {
      const { data } = await pixels(roi);
      const meanOf = (channel: number): number => {
        let sum = 0;
        for (let at = channel; at < data.length; at += 3) sum += data[at] ?? 0;
        return Math.round((sum * 3) / data.length);
      };
      return [meanOf(0), meanOf(1), meanOf(2)];
    },
    ocr: async (roi) => (await readLines({ ...search, region: regionAt(roi) })) ?? [],
  };
}
