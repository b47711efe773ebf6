import { readFile, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { despiteScanners, renameDespiteScanners } from '../base/despite-scanners.ts';
import { isFile, makeFolder, writeAtomically, writeError } from '../base/files.ts';

/** Makes `to` what `from` is, byte for byte. Where `from` does not exist, neither will `to`. */
export async function copyFile(from: string, to: string): Promise<void> {
  if (!isFile(from)) return remove(to);
  await writeAtomically(to, await readFile(from).catch(failing(to)));
}

/** Within one folder tree. Where `from` does not exist, neither will `to`. */
export async function moveFile(from: string, to: string): Promise<void> {
  if (!isFile(from)) return remove(to);
  makeFolder(dirname(to));
  await renameDespiteScanners(from, to).catch(failing(to));
}

export async function remove(path: string): Promise<void> {
  await despiteScanners(() => rm(path, { force: true, recursive: true })).catch(failing(path));
}

function failing(path: string): (cause: unknown) => never {
  return (cause) => {
    throw writeError(path, cause);
  };
}
