import { randomBytes } from 'node:crypto';
import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { DAY_MS } from '../base/clock.ts';
import { statOf } from '../base/files.ts';
import { safeName, timeName } from './run-folder.ts';

// The pictures that agents are shown. They share a folder with those that a person asked for.

const FOLDER = 'screenshots';
const OUR_NAME = /^agent_.+_[\da-f]{4}\.png$/;

export function newImagePath(outFolder: string, subject: string): string {
  const parts = ['agent', safeName(subject), timeName(new Date()), randomBytes(2).toString('hex')];
  return join(outFolder, FOLDER, `${parts.join('_')}.png`);
}

/** Zero days or less keeps everything. */
export async function deleteOldImages(outFolder: string, days: number, now: Date): Promise<void> {
  if (!(days > 0)) return;
  const names = await readdir(join(outFolder, FOLDER)).catch(() => []);
  for (const name of names.filter((each) => OUR_NAME.test(each))) {
    const path = join(outFolder, FOLDER, name);
    const ageMs = now.getTime() - (statOf(path)?.mtimeMs ?? Infinity);
    if (ageMs > days * DAY_MS) await rm(path).catch(() => {});
  }
}
