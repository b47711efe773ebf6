import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isFile } from './files.ts';

function findPackageRoot(folder: string): string {
  if (isFile(join(folder, 'package.json')) || dirname(folder) === folder) return folder;
  return findPackageRoot(dirname(folder));
}

const ROOT = findPackageRoot(dirname(fileURLToPath(import.meta.url)));

/** A path inside the installed package, whether this code runs from source or from dist/. */
export function installedPath(...parts: string[]): string {
  return join(ROOT, ...parts);
}
