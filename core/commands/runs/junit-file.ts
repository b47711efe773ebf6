import { accessSync, constants } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { PlayproofError } from '../../base/errors.ts';
import { isFolder, makeFolder, statOf, writeError } from '../../base/files.ts';

/** Found out before the run, or CI would go green without its results. */
export function prepareJunit(path: string): void {
  const file = resolve(path);
  if (isFolder(file) || path.endsWith('/') || path.endsWith(sep)) {
    const message = `${file} is a folder. Name a file for the JUnit results, such as ${join(file, 'junit.xml')}.`;
    throw new PlayproofError('bad-argument', message);
  }
  makeFolder(dirname(file));
  try {
    accessSync(statOf(file) ? file : dirname(file), constants.W_OK);
  } catch (cause) {
    throw writeError(file, cause);
  }
}
