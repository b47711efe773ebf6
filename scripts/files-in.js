import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** A file, or all the files below a folder. None where there is neither. */
export function filesIn(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats ? [path] : [];
  return readdirSync(path).flatMap((name) => filesIn(join(path, name)));
}
