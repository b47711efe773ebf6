import { basename, dirname } from 'node:path';
import { localIsoTime } from '../../base/clock.ts';

/** A run's folder, as its three names under the findings folder. */
export type Place = [day: string, device: string, run: string];

export function placeOf(runFolder: string): Place {
  const deviceFolder = dirname(runFolder);
  return [basename(dirname(deviceFolder)), basename(deviceFolder), basename(runFolder)];
}

/** Whether a name is a `YYYYMMDD` that the calendar has. */
export function isDayName(name: string): boolean {
  const [, year, month, day] = /^(\d{4})(\d\d)(\d\d)$/.exec(name)?.map(Number) ?? [];
  if (year === undefined || month === undefined) return false;
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.toISOString().slice(0, 10).replaceAll('-', '') === name;
}

/** The name of the folder for the local day that is `days` before `now`. */
export function dayNameBefore(now: Date, days: number): string {
  const date = new Date(now.getFullYear(), now.getMonth(), now.getDate() - days, 12);
  // Too far back to be written in four digits, so before every folder.
  if (!(date.getFullYear() >= 1000)) return '';
  return localIsoTime(date).slice(0, 10).replaceAll('-', '');
}

/** The first of the last `days` days, counting today. Without `days`, before every folder. */
export function firstOfLastDays(now: Date, days: number | undefined): string {
  return days === undefined ? '' : dayNameBefore(now, days - 1);
}
