import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { strFromU8, strToU8, unzipSync, type Zippable, zipSync } from 'fflate';
import { z } from 'zod';
import { confine } from '../base/confine.ts';
import { PlayproofError } from '../base/errors.ts';
import { isFile, readBytes, writeAtomically } from '../base/files.ts';
import { LIMITS, MEGABYTE } from '../base/limits.ts';
import type { DataFiles } from '../device/app-data/archive.ts';
import { MAX_DATA_BYTES } from '../device/app-data/data-folder.ts';
import { dataPath } from '../device/app-data/data-paths.ts';
import { didYouMean } from '../model/suggest.ts';
import { checkName } from './file-names.ts';
import type { Project } from './project.ts';

const SAVE_VERSION = 1;
const HEADER = 'save.json';
const DATA = 'data/';
const SUFFIX = '.zip';
/** A little over the limit of what it holds, since saves are often compressed already. */
const MOST_MEGABYTES = 1.2 * LIMITS.appDataMegabytes;

const headerSchema = z.object({ schema_version: z.int(), package: z.string() });

/** Copies of apps' data, as `assets/saves/<package>/<name>.zip`, which travel with the project. */
export class SaveStore {
  constructor(private readonly project: Project) {}

  pathOf(app: string, name: string): string {
    checkName('save', name);
    return confine(this.project.root, join(this.#folderOf(app), name + SUFFIX));
  }

  async list(app: string): Promise<string[]> {
    const names = await readdir(this.#folderOf(app)).catch(() => []);
    const saves = names.filter((name) => name.endsWith(SUFFIX));
    return saves.map((name) => name.slice(0, -SUFFIX.length)).sort();
  }

  async write(app: string, name: string, files: DataFiles): Promise<void> {
    const header = {
      schema_version: SAVE_VERSION,
      package: app,
      saved_at: new Date().toISOString(),
    };
    const entries: Zippable = { [HEADER]: strToU8(JSON.stringify(header, null, 2)) };
    for (const [path, content] of files) {
      entries[DATA + path + (content ? '' : '/')] = content ?? new Uint8Array();
    }
    const path = this.pathOf(app, name);
    await writeAtomically(path, Buffer.from(zipSync(entries, { level: 1 })));
  }

  async read(app: string, name: string): Promise<DataFiles> {
    const path = this.pathOf(app, name);
    if (!isFile(path)) {
      const remedy = didYouMean(name, await this.list(app)) || ' Make it with save_app_data.';
      throw new PlayproofError('bad-argument', `${app} has no save "${name}" (${path}).${remedy}`);
    }
    const { header, entries } = unpack(await readBytes(path, MOST_MEGABYTES), path);
    if (header.schema_version > SAVE_VERSION) {
      throw invalidSave(path, 'was made by a newer Playproof. Upgrade to use it');
    }
    if (header.package !== app)
      throw invalidSave(path, `is a save of ${header.package}, not of ${app}`);

    const files: DataFiles = new Map();
    for (const [entry, content] of Object.entries(entries)) {
      const inner = entry.startsWith(DATA) ? dataPath(entry.slice(DATA.length)) : '';
      if (inner !== '') files.set(inner, entry.endsWith('/') ? null : content);
    }
    return files;
  }

  #folderOf(app: string): string {
    return confine(this.project.root, join('assets', 'saves', app));
  }
}

function unpack(
  zip: Buffer,
  path: string,
): { header: z.infer<typeof headerSchema>; entries: Record<string, Uint8Array> } {
  let bytes = 0;
  const filter = ({ originalSize, size }: { originalSize: number; size: number }): boolean => {
    bytes += Math.max(originalSize, size);
    if (bytes > MAX_DATA_BYTES + MEGABYTE)
      throw invalidSave(path, `unpacks to over the limit of ${LIMITS.appDataMegabytes} MB`);
    return true;
  };
  try {
    const entries = unzipSync(zip, { filter });
    const header = headerSchema.parse(JSON.parse(strFromU8(entries[HEADER] ?? new Uint8Array())));
    return { header, entries };
  } catch (error) {
    if (error instanceof PlayproofError) throw error;
    throw invalidSave(path, `is damaged, or has no ${HEADER}. Make it again with save_app_data`);
  }
}

function invalidSave(path: string, fault: string): PlayproofError {
  return new PlayproofError('invalid-file', `${path} ${fault}.`);
}
