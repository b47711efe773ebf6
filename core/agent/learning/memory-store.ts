import { readdirSync } from 'node:fs';
import { parseTree } from 'jsonc-parser';
import { localIsoTime } from '../../base/clock.ts';
import { confine } from '../../base/confine.ts';
import { PlayproofError } from '../../base/errors.ts';
import { isFolder, makeFolder, readText, statOf } from '../../base/files.ts';
import { parseJsonLine } from '../../base/json-line.ts';
import { rewriteJson } from '../../model/edit/json-rewrite.ts';
import { packageName } from '../../model/fields.ts';
import { JsonDocument } from '../../model/json-document.ts';
import { MEMORY_VERSION, type MemoryFile, memoryFileSchema } from '../../model/memory.ts';
import { place } from '../../model/problem.ts';
import { parseTolerantly } from '../../model/tolerant-parse.ts';
import { invalidFile } from '../../project/json-file.ts';
import { WriteQueue } from '../../project/write-queue.ts';
import { AppMemory } from './app-memory.ts';
import { stampAt, writeIfUnchanged } from './write-if-unchanged.ts';

/** A memory that is full of the longest notes stays below it. */
const MAX_MEGABYTES = 64;
const MOST_ATTEMPTS = 3;

interface Stored {
  file: MemoryFile;
  /** The text, where it has comments or the like that writing it afresh would lose. */
  handWritten?: string;
}

/** A JSON file for each app. One that cannot be read is an error, and is left as it is. */
export class MemoryStore {
  readonly #queue: WriteQueue;
  readonly #read = new Map<string, { stamp: string; stored: Promise<Stored> }>();

  /** @param inherited A folder that is only read, for an app that has no file in `folder` yet. */
  constructor(
    private readonly folder: string,
    private readonly inherited = folder,
  ) {
    this.#queue = new WriteQueue(folder);
  }

  pathOf(app: string): string {
    if (packageName.safeParse(app).success) return confine(this.folder, `${app}.json`);
    const message = `${JSON.stringify(app)} is not a package name such as "com.example.game".`;
    throw new PlayproofError('bad-argument', message);
  }

  apps(): string[] {
    const files = [this.folder, this.inherited].filter(isFolder).flatMap((at) => readdirSync(at));
    const names = files.flatMap((name) => /^(.+)\.json$/.exec(name)?.[1] ?? []);
    return [...new Set(names)].filter((app) => packageName.safeParse(app).success).sort();
  }

  /** With every change that has been asked for so far. It is shared, so leave it unchanged. */
  async read(app: string): Promise<AppMemory> {
    await this.drained();
    return new AppMemory((await this.#load(app)).file, today());
  }

  /**
   * If `edit` throws or changes nothing, nothing is written. An editor or git takes no lock, so
   * where one has saved the file meanwhile, `edit` is called again, on what it saved.
   */
  async change<Result>(app: string, edit: (memory: AppMemory) => Result): Promise<Result> {
    const path = this.pathOf(app);
    // The lock goes by the folder's real path, which it only has once it exists.
    makeFolder(this.folder);
    return this.#queue.run(async () => {
      for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        const stamp = stampAt(path);
        const { file, handWritten } = await this.#load(app);
        const memory = new AppMemory(structuredClone(file), today());
        const result = edit(memory);
        if (JSON.stringify(memory.file) === JSON.stringify(file)) return result;
        const isWritten = await writeIfUnchanged(path, stamp, textOf(memory.file, handWritten));
        this.#read.delete(app);
        if (isWritten) return result;
      }
      const message = `${path} keeps being changed by another program. Close that, and try again.`;
      throw new PlayproofError('write-failed', message);
    });
  }

  /** For a dry run: throws what `change` would, and tells what it would write. */
  async rehearse(app: string, edit: (memory: AppMemory) => unknown): Promise<string[]> {
    edit(new AppMemory(structuredClone((await this.read(app)).file), today()));
    return [`Write ${this.pathOf(app)}`];
  }

  drained(): Promise<void> {
    return this.#queue.drained();
  }

  async #load(app: string): Promise<Stored> {
    const own = this.pathOf(app);
    const path = statOf(own) ? own : confine(this.inherited, `${app}.json`);
    const stamp = stampAt(path);
    if (!stamp) return { file: { schema_version: MEMORY_VERSION, package: app, screens: [] } };

    const known = this.#read.get(app);
    if (known?.stamp === stamp) return known.stored;
    const stored = readStored(path);
    this.#read.set(app, { stamp, stored });
    return stored;
  }
}

function today(): string {
  return localIsoTime(new Date()).slice(0, 10);
}

async function readStored(path: string): Promise<Stored> {
  const text = await readText(path, MAX_MEGABYTES);
  const plain = parseJsonLine(memoryFileSchema, text);
  if (plain) return { file: plain };

  // Far slower, but it allows comments, and says where a file is broken.
  const document = JsonDocument.parse(path, text);
  if (!(document instanceof JsonDocument)) throw invalidFile([document]);
  const { value, complaints } = parseTolerantly(memoryFileSchema, document.value);
  if (!value) throw invalidFile(complaints.map((each) => place(document, each)));
  return { file: value, handWritten: text };
}

function textOf(file: MemoryFile, handWritten = ''): string {
  // Parsing puts the keys in the schema's order, so that a change makes a small diff.
  const ordered = memoryFileSchema.parse({ ...file, schema_version: MEMORY_VERSION });
  const json = `${JSON.stringify(ordered, null, 2)}\n`;
  const root = parseTree(handWritten, [], { allowTrailingComma: true });
  return root ? rewriteJson(handWritten, root, JSON.parse(json), new Map()) : json;
}
