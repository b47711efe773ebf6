import { createReadStream } from 'node:fs';
import { lstat, open, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { clamp } from '../../model/geometry.ts';

const ALREADY_COMPRESSED = /\.(mp4|png|jpe?g|webp|zip|gz)$/i;

// What a zip can hold without its 64-bit extension, which fflate does not write.
const MAX_BYTES = 4e9;
const MAX_FILES = 65_535;
const YEARS = [Date.UTC(1980, 0, 2), Date.UTC(2099, 0, 1)] as const;

export interface ListedFile {
  path: string;
  /** From the listed folder, with `/`. */
  name: string;
  size: number;
  mtimeMs: number;
}

/** Every plain file under a folder. Links are left out, since they may lead anywhere. */
export async function listFiles(folder: string, prefix = ''): Promise<ListedFile[]> {
  const files: ListedFile[][] = [];
  for (const entry of (await readdir(folder)).sort()) {
    const path = join(folder, entry);
    const name = prefix + entry;
    const stats = await lstat(path);
    if (stats.isDirectory()) files.push(await listFiles(path, `${name}/`));
    if (stats.isFile()) files.push([{ path, name, size: stats.size, mtimeMs: stats.mtimeMs }]);
  }
  return files.flat();
}

/** Works a chunk at a time, so that it holds neither the thread nor much memory. */
export async function writeZip(path: string, files: ListedFile[]): Promise<void> {
  if (files.length > MAX_FILES || files.reduce((sum, { size }) => sum + size, 0) > MAX_BYTES) {
    throw new RangeError(`the run is over a zip's limit of 4 GB or ${MAX_FILES} files`);
  }
  const output = await open(path, 'wx');
  try {
    await writeFile(output, zipChunks(files));
    await output.sync();
  } finally {
    await output.close();
  }
}

async function* zipChunks(files: ListedFile[]): AsyncGenerator<Uint8Array> {
  const { Zip, ZipDeflate, ZipPassThrough } = await import('fflate');
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    ready.push(chunk);
  });

  for (const { path, name, mtimeMs } of files) {
    const entry = ALREADY_COMPRESSED.test(name) ? new ZipPassThrough(name) : new ZipDeflate(name);
    entry.mtime = clamp(mtimeMs, ...YEARS);
    zip.add(entry);
    const chunks: AsyncIterable<Buffer> = createReadStream(path);
    for await (const chunk of chunks) {
      entry.push(chunk);
      yield* ready.splice(0);
    }
    entry.push(new Uint8Array(), true);
  }
  zip.end();
  yield* ready;
}
