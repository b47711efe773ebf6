import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';

/** A folder's names without the hidden ones, sorted. None where it cannot be read. */
export async function namesIn(folder: string): Promise<string[]> {
  const names = await readdir(folder).catch(() => []);
  return names.filter((name) => !name.startsWith('.')).sort();
}

export interface ListedFile {
  path: string;
  /** Changes whenever the file does. */
  stamp: string;
}

/** Also ends a circle of symbolic links. */
const MAX_DEPTH = 6;

export async function filesUnder(folder: string, depth = MAX_DEPTH): Promise<ListedFile[]> {
  const entries = (await namesIn(folder)).map(async (name) => {
    const path = join(folder, name);
    const stats = await stat(path).catch(() => undefined);
    if (stats?.isDirectory() && depth > 0) return filesUnder(path, depth - 1);
    return stats?.isFile() ? [{ path, stamp: stampOf(stats) }] : [];
  });
  return (await Promise.all(entries)).flat();
}

export function stampOf(stats: { ino: number; size: number; ctimeMs: number }): string {
  return `${stats.ino}-${stats.size}-${stats.ctimeMs}`;
}

/** Keeps what was worked out from each file, until the file changes. */
export class FileCache<Value> {
  readonly #known = new Map<string, { stamp: string; value: Promise<Value> }>();

  constructor(private readonly compute: (path: string) => Promise<Value>) {}

  get({ path, stamp }: ListedFile): Promise<Value> {
    const known = this.#known.get(path);
    if (known?.stamp === stamp) return known.value;
    const value = this.compute(path);
    this.#known.set(path, { stamp, value });
    return value;
  }
}
