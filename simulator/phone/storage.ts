import { posix } from 'node:path';

export interface StoredFile {
  content: Buffer;
  /** Seconds since the epoch. */
  modified: number;
}

const WRITABLE_FOLDERS = ['/data/local/tmp', '/sdcard'];

/** The files that the shell may write. They live in memory; the host's disk is never touched. */
export class Storage {
  readonly #files = new Map<string, StoredFile>();

  read(path: string): StoredFile | undefined {
    return this.#files.get(resolve(path));
  }

  /** Returns false outside the writable folders. */
  write(path: string, content: Buffer, modified: number = Math.floor(Date.now() / 1000)): boolean {
    const file = resolve(path);
    const writable = WRITABLE_FOLDERS.some((folder) => file.startsWith(`${folder}/`));
    if (writable) this.#files.set(file, { content, modified });
    return writable;
  }

  remove(path: string): boolean {
    return this.#files.delete(resolve(path));
  }

  /** The names in a folder, or undefined when there is no such folder. */
  list(path: string): string[] | undefined {
    const prefix = posix.join(resolve(path), '/');
    const inside = [...WRITABLE_FOLDERS.map((folder) => `${folder}/`), ...this.#files.keys()]
      .filter((entry) => entry.startsWith(prefix))
      .map((entry) => entry.slice(prefix.length).replace(/\/.*/s, ''));
    return inside.length > 0 ? [...new Set(inside)].filter(Boolean).sort() : undefined;
  }
}

function resolve(path: string): string {
  return posix.resolve('/', path).replace(/^\/storage\/emulated\/0(?=\/|$)/, '/sdcard');
}
