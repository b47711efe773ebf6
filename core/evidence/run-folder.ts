import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { localIsoTime } from '../base/clock.ts';
import { makeFolder } from '../base/files.ts';
import { isWindowsDeviceName } from '../model/windows-names.ts';

export const REPORT_FILE = 'report.json';
export const REPORT_PAGE = 'report.html';

const MAX_NAME_LENGTH = 60;

/** A name that is one legal part of a path on every system, whatever the text. */
export function safeName(text: string): string {
  const characters = Array.from(text.replace(/[^\p{L}\p{N}_.-]/gu, '_'));
  // Windows drops a final dot, and a name of dots alone would climb out of the folder.
  const name = characters.slice(0, MAX_NAME_LENGTH).join('').replace(/\.$/, '_');
  return name === '' || isWindowsDeviceName(name) ? `_${name}` : name;
}

/** `YYYYMMDD_HHMMSS_mmm`, in local time. */
export function timeName(date: Date): string {
  return localIsoTime(date).slice(0, 23).replace(/[-:]/g, '').replace(/[T.]/g, '_');
}

export interface RunFolder {
  path: string;
  runId: string;
}

/** Makes `<findings>/<YYYYMMDD>/<device>/<HHMMSS>_<6 hex><suffix>`, in local time. */
export function createRunFolder(
  findingsFolder: string,
  device: string,
  date: Date,
  suffix = '',
): RunFolder {
  const [day = '', time = ''] = localIsoTime(date).slice(0, 19).replace(/[-:]/g, '').split('T');
  const runId = `${time}_${randomBytes(3).toString('hex')}${suffix}`;
  const path = join(findingsFolder, day, safeName(device), runId);
  makeFolder(path);
  return { path, runId };
}

/** Where the hosts serve a file, given its path under the findings folder. */
export function runFileUrl(parts: string[]): string {
  return `/runs/${parts.map(encodeURIComponent).join('/')}`;
}
