import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder } from '../../base/files.ts';
import { freeName } from '../../project/file-names.ts';

/** Makes a new folder in `parent`. A name that is taken gets a number, so nothing is replaced. */
export function claimFolder(parent: string, name: string): string {
  makeFolder(parent);
  const folder = join(parent, freeName(name, readdirSync(parent)));
  makeFolder(folder);
  return folder;
}
