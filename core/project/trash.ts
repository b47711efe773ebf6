import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { z } from 'zod';
import { PlayproofError } from '../base/errors.ts';
import { isFile, writeAtomically } from '../base/files.ts';
import { namesIn } from './folder-listing.ts';
import { readJsonFile } from './json-file.ts';
import { copyFile, remove } from './move-files.ts';

const TRASH_VERSION = 1;

export const deletedSchema = z.object({ id: z.string(), name: z.string(), deleted_at: z.string() });
export type Deleted = z.infer<typeof deletedSchema>;

const labelSchema = deletedSchema.omit({ id: true }).extend({
  schema_version: z.literal(TRASH_VERSION),
});

/** The files that make up one thing: each one's path, by the name that it has in the trash. */
export type Parts = Record<string, string>;

/** Deleted things of one kind, each in a folder of its own under `.trash/`. */
export class Trash {
  readonly #folder: string;

  constructor(projectRoot: string, kind: 'tasks' | 'templates' | 'scenes' | 'suites') {
    this.#folder = join(projectRoot, '.trash', kind);
  }

  /** Copies before it removes, so that a failure half-way loses nothing. Returns the id. */
  async put(name: string, parts: Parts): Promise<string> {
    const id = `${Date.now()}-${randomBytes(3).toString('hex')}`;
    const label = { schema_version: TRASH_VERSION, name, deleted_at: new Date().toISOString() };
    await writeAtomically(join(this.#folder, '..', '.gitignore'), '*\n');
    for (const [part, path] of Object.entries(parts)) {
      await copyFile(path, join(this.#folder, id, part));
    }
    await writeAtomically(this.#labelFile(id), `${JSON.stringify(label, null, 2)}\n`);
    for (const path of Object.values(parts)) await remove(path);
    return id;
  }

  /** Newest first. */
  async list(): Promise<Deleted[]> {
    const listed: Deleted[] = [];
    for (const id of (await namesIn(this.#folder)).reverse()) {
      const label = await readJsonFile(this.#labelFile(id), labelSchema).catch(() => undefined);
      if (label) listed.push({ id, name: label.name, deleted_at: label.deleted_at });
    }
    return listed;
  }

  async nameOf(id: string): Promise<string> {
    if (/^\d+-[\da-f]+$/.test(id) && isFile(this.#labelFile(id))) {
      return (await readJsonFile(this.#labelFile(id), labelSchema)).name;
    }
    const message = `There is no "${id}" in ${this.#folder}. It may have been restored already.`;
    throw new PlayproofError('bad-argument', message);
  }

  holds(id: string, part: string): boolean {
    return isFile(join(this.#folder, id, part));
  }

  /** Takes an id that `nameOf` knows. */
  async restore(id: string, parts: Parts): Promise<void> {
    for (const [part, path] of Object.entries(parts)) {
      await copyFile(join(this.#folder, id, part), path);
    }
    await remove(join(this.#folder, id));
  }

  #labelFile(id: string): string {
    return join(this.#folder, id, 'deleted.json');
  }
}
