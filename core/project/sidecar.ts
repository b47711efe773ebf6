import { basename, join } from 'node:path';
import { z } from 'zod';
import { readText, writeAtomically } from '../base/files.ts';
import type { TextEdit } from '../model/edit/json-edit.ts';
import { namesIn } from './folder-listing.ts';
import { remove } from './move-files.ts';

const SIDECAR_VERSION = 1;

export const positionsSchema = z.array(z.tuple([z.string(), z.number(), z.number()]));
export type Positions = z.infer<typeof positionsSchema>;

export const draftSchema = z.object({ text: z.string(), base_text: z.string() });
export type Draft = z.infer<typeof draftSchema>;

/** A folder with a small file for each task or suite, which that can do without. */
export class Sidecar<Value> {
  constructor(
    private readonly folder: string,
    private readonly key: string,
    private readonly schema: z.ZodType<Value>,
  ) {}

  fileOf(task: string): string {
    return join(this.folder, `${task}.json`);
  }

  /** The tasks that have a file here. */
  async names(): Promise<string[]> {
    const files = (await namesIn(this.folder)).filter((file) => file.endsWith('.json'));
    return files.map((file) => basename(file, '.json'));
  }

  /** Null also for a damaged file, which must not keep its task from opening. */
  async read(task: string): Promise<Value | null> {
    const fileSchema = z.looseObject({ schema_version: z.literal(SIDECAR_VERSION) });
    try {
      const stored = fileSchema.parse(JSON.parse(await readText(this.fileOf(task))));
      return this.schema.parse(stored[this.key]);
    } catch {
      return null;
    }
  }

  async write(task: string, value: Value | null): Promise<void> {
    const file = this.fileOf(task);
    await (value === null ? remove(file) : writeAtomically(file, this.#format(value)));
  }

  /** A list has an item on each line, so that moving one node changes one line. */
  #format(value: Value): string {
    const body = Array.isArray(value)
      ? `[${value.map((item) => `\n    ${JSON.stringify(item)}`).join(',')}\n  ]`
      : JSON.stringify(value);
    return `{\n  "schema_version": ${SIDECAR_VERSION},\n  "${this.key}": ${body}\n}\n`;
  }
}

/** Edits each draft now, while the names in it still mean what they did. Returns the writing. */
export async function prepareDraftEdits(
  folders: Sidecar<Draft>[],
  edit: TextEdit,
): Promise<() => Promise<void>> {
  const edited: [Sidecar<Draft>, string, Draft][] = [];
  for (const drafts of folders) {
    for (const name of await drafts.names()) {
      const draft = await drafts.read(name);
      if (!draft) continue;
      edited.push([drafts, name, { text: edit(draft.text), base_text: edit(draft.base_text) }]);
    }
  }
  return async () => {
    for (const [drafts, name, draft] of edited) await drafts.write(name, draft);
  };
}
