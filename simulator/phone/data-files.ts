import { posix } from 'node:path';
import type { AppFiles } from '../apps/app.ts';

export const ROOT_UID = 0;
export const SHELL_UID = 2000;
export const FIRST_APP_UID = 10_214;

const DATA = '/data/data';
/** What root's own files get. It lacks the categories that tie a file to its app. */
const ROOT_LABEL = 'u:object_r:app_data_file:s0';
const EMPTY = Buffer.alloc(0);

export interface DataNode {
  kind: 'file' | 'folder' | 'link';
  /** A link's is its target. */
  content: Buffer;
  uid: number;
  label: string;
  /** Seconds since the epoch. */
  modified: number;
}

/** A system call's failure, in the words of `strerror`. */
export class FileError extends Error {}

export function isDataPath(path: string): boolean {
  return path.startsWith(`${DATA}/`);
}

export function dataFolderOf(packageName: string): string {
  return `${DATA}/${packageName}`;
}

function labelOf(uid: number): string {
  return uid === ROOT_UID ? ROOT_LABEL : `${ROOT_LABEL}:c${uid % 10_000},c256,c512,c768`;
}

/** The apps' private folders. Paths are absolute, and `uid` is who asks. Links lead nowhere. */
export class DataFiles {
  readonly #nodes = new Map<string, DataNode>();

  constructor(private readonly now: () => number) {}

  /** Gives an app the folder of a new install, in place of any that it had. */
  reset(packageName: string, uid: number): void {
    const folder = dataFolderOf(packageName);
    this.erase(packageName);
    this.#nodes.set(folder, this.#node('folder', EMPTY, uid));
    for (const name of ['cache', 'code_cache']) this.makeFolders(`${folder}/${name}`, uid);
    this.create(`${folder}/lib`, 'link', Buffer.from(`/data/app/${packageName}-1/lib/arm64`), uid);
  }

  erase(packageName: string): void {
    this.#drop(dataFolderOf(packageName));
  }

  get(path: string, uid: number): DataNode {
    const node = this.find(path, uid);
    if (!node) throw new FileError('No such file or directory');
    return node;
  }

  find(path: string, uid: number): DataNode | undefined {
    if (!isDataPath(path)) return undefined;
    const parent = this.find(posix.dirname(path), uid);
    if (parent && parent.kind !== 'folder') throw new FileError('Not a directory');
    const node = this.#nodes.get(path);
    const isOwn = node?.uid === uid && node.label === labelOf(uid);
    if (node && !isOwn && uid !== ROOT_UID) throw new FileError('Permission denied');
    return node;
  }

  /** The path itself and all below it, each folder before what it holds. */
  tree(path: string, uid: number): [path: string, node: DataNode][] {
    this.get(path, uid);
    return this.#pathsFrom(path).map((each) => [each, this.get(each, uid)]);
  }

  create(path: string, kind: DataNode['kind'], content: Buffer, uid: number): void {
    if (!isDataPath(path)) throw new FileError('Read-only file system');
    this.get(posix.dirname(path), uid);
    if (this.find(path, uid)?.kind === 'folder') throw new FileError('Is a directory');
    this.#nodes.set(path, this.#node(kind, content, uid));
  }

  makeFolders(path: string, uid: number): void {
    if (!isDataPath(path)) throw new FileError('Read-only file system');
    const node = this.find(path, uid);
    if (node?.kind === 'folder') return;
    if (node) throw new FileError('File exists');
    this.makeFolders(posix.dirname(path), uid);
    this.create(path, 'folder', EMPTY, uid);
  }

  remove(path: string, uid: number): void {
    this.get(path, uid);
    this.#drop(path);
  }

  rename(from: string, to: string, uid: number): void {
    const moved = this.tree(from, uid);
    this.get(posix.dirname(to), uid);
    const replaced = this.find(to, uid);
    if (replaced && (replaced.kind === 'folder') !== (this.get(from, uid).kind === 'folder')) {
      throw new FileError(replaced.kind === 'folder' ? 'Is a directory' : 'Not a directory');
    }
    if (this.#pathsFrom(to).length > 1) throw new FileError('Directory not empty');
    this.#drop(from);
    for (const [path, node] of moved) this.#nodes.set(to + path.slice(from.length), node);
  }

  /** As an app sees them: a file with another's owner or label is as good as missing. */
  ofApp(packageName: string, uid: number): AppFiles {
    const place = (path: string): string => `${dataFolderOf(packageName)}/${path}`;
    return {
      read: (path) => unlessDenied(() => this.find(place(path), uid)?.content.toString()),
      write: (path, text) =>
        unlessDenied(() => {
          this.makeFolders(posix.dirname(place(path)), uid);
          this.create(place(path), 'file', Buffer.from(text), uid);
        }),
    };
  }

  #node(kind: DataNode['kind'], content: Buffer, uid: number): DataNode {
    return { kind, content, uid, label: labelOf(uid), modified: Math.floor(this.now() / 1000) };
  }

  #pathsFrom(path: string): string[] {
    return [...this.#nodes.keys()].filter((each) => `${each}/`.startsWith(`${path}/`)).sort();
  }

  #drop(path: string): void {
    for (const each of this.#pathsFrom(path)) this.#nodes.delete(each);
  }
}

function unlessDenied<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof FileError) return undefined;
    throw error;
  }
}
