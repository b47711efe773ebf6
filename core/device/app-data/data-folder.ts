import { PlayproofError } from '../../base/errors.ts';
import { LIMITS, MEGABYTE } from '../../base/limits.ts';
import type { DataWay } from '../../model/policy.ts';
import { shapes, type ShellCommand } from '../shell/command-shapes.ts';
import { type Shell, transferMs } from '../shell/shell.ts';
import { type Access, ACCESS_COMMANDS, wayOf } from '../shell/slots.ts';
import { stepsTo } from './data-paths.ts';

export interface DataEntry {
  /** From the data folder. */
  path: string;
  kind: 'file' | 'folder' | 'link' | 'other';
  bytes: number;
  /** Seconds since the epoch. */
  modified: number;
  owner: string;
  label: string;
}

/** The most that is moved at once, as one file or as a whole save. */
export const MAX_DATA_BYTES = LIMITS.appDataMegabytes * MEGABYTE;
/** Deeper than any path that Linux allows. */
export const ANY_DEPTH = 2048;

const KINDS: Record<number, DataEntry['kind']> = { 0x4: 'folder', 0x8: 'file', 0xa: 'link' };
const STAT_LINE = /^([\da-f]+)\|(\d+)\|(\d+)\|(\d+:\d+)\|([^|\n]*)\|(\/[^\r\n]*)/gm;

/** One app's private folder, to read. No link in it is ever followed. */
export class DataFolder {
  private constructor(
    readonly shell: Shell,
    readonly access: Access,
    /** The folder itself, whose owner and label its files must share. */
    readonly root: DataEntry,
  ) {}

  /** Reaches the folder in the first of `ways` that works on this device. */
  static async open(
    shell: Shell,
    app: string,
    ways: DataWay[],
    signal: AbortSignal,
  ): Promise<DataFolder> {
    const refusals: string[] = [];
    for (const through of ACCESS_COMMANDS) {
      if (!ways.includes(wayOf(through))) continue;
      const access = { through, app };
      const text = await shell.text(shapes.statData(access, [onDevice(app, '')]), signal);
      const [root] = parseEntries(text, app);
      if (root?.kind === 'folder') return new DataFolder(shell, access, root);
      refusals.push(text.trim().slice(0, 200));
    }
    const remedy = ways.includes('su')
      ? 'Use a debuggable build, or grant root to Shell on the phone.'
      : 'Use a debuggable build. On a rooted phone, the user can set "app_data": {"su": true} in their own settings.';
    const message = `The data of ${app} cannot be reached (${[...new Set(refusals)].join('; ')}). ${remedy}`;
    throw new PlayproofError('action-failed', message);
  }

  get app(): string {
    return this.access.app;
  }

  onDevice(path: string): string {
    return onDevice(this.app, path);
  }

  /** Those of the steps to `path` that exist. It throws where one is a link. */
  async walk(path: string, signal: AbortSignal): Promise<DataEntry[]> {
    if (path === '') return [this.root];
    const steps = stepsTo(path).map((step) => this.onDevice(step));
    const { bytes, exitCode } = await this.shell.read(shapes.statData(this.access, steps), signal);
    const entries = parseEntries(bytes.toString(), this.app);
    const link = entries.find(({ kind }) => kind === 'link');
    if (link) {
      const message = `${link.path} is a link, and could lead out of the app's data folder. Give the real path.`;
      throw new PlayproofError('refused', message);
    }
    if (exitCode === 0 || /No such file|Not a directory/.test(bytes.toString())) return entries;
    throw this.#failure(bytes);
  }

  async find(path: string, signal: AbortSignal): Promise<DataEntry | undefined> {
    return (await this.walk(path, signal)).find((entry) => entry.path === path);
  }

  async require(path: string, kind: 'file' | 'folder', signal: AbortSignal): Promise<DataEntry> {
    const entry = await this.find(path, signal);
    if (entry?.kind === kind) return entry;
    const message = `${this.app} has no ${kind} "${path}". List its files to see what it has.`;
    throw new PlayproofError('action-failed', message);
  }

  listCommand(folder: string, depth: number): ShellCommand {
    return shapes.listData(this.access, this.onDevice(folder), depth);
  }

  /** `folder` is one that `walk` has vouched for, or that Playproof has made. */
  async list(folder: string, depth: number, signal: AbortSignal): Promise<DataEntry[]> {
    const text = (await this.run(this.listCommand(folder, depth), signal)).toString();
    return parseEntries(text, this.app).sort((a, b) => (a.path < b.path ? -1 : 1));
  }

  readCommand(file: DataEntry, mostBytes = MAX_DATA_BYTES): ShellCommand {
    return shapes.readData(this.access, mostBytes, this.onDevice(file.path));
  }

  /** Its first `mostBytes`, or else all of it. */
  async read(file: DataEntry, signal: AbortSignal, mostBytes?: number): Promise<Buffer> {
    const bytes = Math.min(file.bytes, mostBytes ?? Infinity);
    assertMovable(bytes, file.path);
    return this.run(this.readCommand(file, mostBytes), signal, bytes);
  }

  /** Runs a command once, and throws unless it succeeds. It may move about that many `bytes`. */
  async run(command: ShellCommand, signal: AbortSignal, bytes = 0): Promise<Buffer> {
    const output = await this.shell.run(command, signal, transferMs(bytes));
    if (output.exitCode === 0) return output.bytes;
    throw this.#failure(output.bytes);
  }

  #failure(output: Buffer): PlayproofError {
    // A complaint may stand amid a file's bytes, which are not to be shown.
    const complaint = /\b(?:stat|find|head|tar|mkdir|mv|rm|chown|chcon|run-as|su): [^\n\0]{1,300}/;
    const said = complaint.exec(output.toString())?.[0].trim() ?? 'it gave no reason';
    return new PlayproofError(
      'action-failed',
      `The phone failed on the data of ${this.app}: ${said}.`,
    );
  }
}

export function assertMovable(bytes: number, what: string): void {
  if (bytes <= MAX_DATA_BYTES) return;
  const message = `${what} is ${Math.ceil(bytes / MEGABYTE)} MB, over the limit of ${LIMITS.appDataMegabytes} MB.`;
  throw new PlayproofError('refused', message);
}

function onDevice(app: string, path: string): string {
  return `/data/data/${app}${path && `/${path}`}`;
}

function parseEntries(text: string, app: string): DataEntry[] {
  return [...text.matchAll(STAT_LINE)].map(
    ([, mode = '', bytes, modified, owner = '', label = '', path = '']) => ({
      path: path.slice(onDevice(app, '').length + 1),
      kind: KINDS[Number.parseInt(mode, 16) >> 12] ?? 'other',
      bytes: Number(bytes),
      modified: Number(modified),
      owner,
      label,
    }),
  );
}
