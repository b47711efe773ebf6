import { accessSync, constants } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { messageOf, PlayproofError } from '../../base/errors.ts';
import { isFolder, makeFolder, statOf, writeAtomically, writeError } from '../../base/files.ts';
import type { Call } from '../command.ts';

/** Found out before the run, or CI would go green without its results. */
export function prepareJunit(path: string, { isDryRun = false } = {}): void {
  const file = resolve(path);
  if (isFolder(file) || path.endsWith('/') || path.endsWith(sep)) {
    const message = `${file} is a folder. Name a file for the JUnit results, such as ${join(file, 'junit.xml')}.`;
    throw new PlayproofError('bad-argument', message);
  }
  if (isDryRun) return;

  makeFolder(dirname(file));
  try {
    accessSync(statOf(file) ? file : dirname(file), constants.W_OK);
  } catch (cause) {
    throw writeError(file, cause);
  }
}

/** The run is over by now, and a failure here must not cost the caller its result. */
export async function writeJunit(path: string, xml: string, { report }: Call): Promise<void> {
  await writeAtomically(resolve(path), xml).catch((error: unknown) => {
    report({ kind: 'notice', notice: { code: 'junit-lost', message: messageOf(error) } });
  });
}
