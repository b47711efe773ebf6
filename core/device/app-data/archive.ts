import { packTar, unpackTar } from 'modern-tar';
import { messageOf, PlayproofError } from '../../base/errors.ts';
import type { DataEntry } from './data-folder.ts';
import { dataPath, stepsTo } from './data-paths.ts';

/** Files by their paths from the data folder. Null stands for a folder. */
export type DataFiles = Map<string, Uint8Array | null>;

/** The files and folders of a device's archive. Links and the like are left out. */
export async function readArchive(tar: Buffer): Promise<DataFiles> {
  const entries = await unpackTar(tar, { strict: true }).catch((cause: unknown) => {
    const message = `The app's data arrived damaged (${messageOf(cause)}). Try again.`;
    throw new PlayproofError('action-failed', message, { cause });
  });
  const files: DataFiles = new Map();
  for (const { header, data = new Uint8Array() } of entries) {
    if (header.type === 'file') files.set(dataPath(header.name), data);
    if (header.type === 'directory') files.set(dataPath(header.name), null);
    // A second name of a file that came earlier.
    const first = header.type === 'link' && files.get(dataPath(header.linkname ?? ''));
    if (first) files.set(dataPath(header.name), first);
  }
  return files;
}

/**
 * The device only ever unpacks what is written here: plain files and folders under checked
 * paths. So nothing in a stored save can make its `tar` write elsewhere.
 */
export async function writeArchive(files: DataFiles, owner: string): Promise<Buffer> {
  const [uid, gid] = owner.split(':').map(Number);
  const paths = new Set([...files.keys()].map(dataPath).flatMap(stepsTo));
  const entries = [...paths].map((name) => {
    const body = files.get(name) ?? undefined;
    const header = body
      ? { name, type: 'file' as const, size: body.length, mode: 0o600 }
      : { name: `${name}/`, type: 'directory' as const, size: 0, mode: 0o700 };
    return { header: { ...header, uid, gid }, body };
  });
  return Buffer.from(await packTar(entries));
}

/** Throws unless a copy and the device's own listing have the same files, of the same sizes. */
export function assertComplete(files: DataFiles, listed: DataEntry[]): void {
  const sizes = new Map(
    listed.filter(({ kind }) => kind === 'file').map(({ path, bytes }) => [path, bytes]),
  );
  const paths = new Set([...sizes.keys(), ...files.keys()]);
  const odd = [...paths].find((path) => sizes.get(path) !== files.get(path)?.length);
  if (odd === undefined) return;
  const message = `"${odd}" was not copied whole. Check the phone's free space, and try again.`;
  throw new PlayproofError('action-failed', message);
}
