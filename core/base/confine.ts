import { lstatSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { PlayproofError } from './errors.ts';

export function isInside(folder: string, file: string): boolean {
  const path = relative(folder, file);
  return path.split(sep)[0] !== '..' && !isAbsolute(path);
}

/** Whether `path` is inside `folder` once links are followed. Neither need exist yet. */
export function staysInside(folder: string, path: string): boolean {
  const [realFolder, realPath] = [followLinks(resolve(folder)), followLinks(resolve(path))];
  return realFolder !== undefined && realPath !== undefined && isInside(realFolder, realPath);
}

/** The absolute path of `written`, from `folder`. It throws where that leads out of the folder. */
export function confine(folder: string, written: string): string {
  const path = resolve(folder, written.replaceAll('\\', '/'));
  if (!written.includes('\0') && staysInside(folder, path)) return path;
  const message = `${JSON.stringify(written.slice(0, 200))} leads outside ${folder}.`;
  throw new PlayproofError('refused', `${message} Give a path inside it.`);
}

/** Undefined for a link to nothing: writing through one makes a file wherever it points. */
function followLinks(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    if (exists(path) || dirname(path) === path) return undefined;
    const parent = followLinks(dirname(path));
    return parent && join(parent, basename(path));
  }
}

function exists(path: string): boolean {
  try {
    return Boolean(lstatSync(path));
  } catch {
    return false;
  }
}
