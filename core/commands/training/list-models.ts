import { basename, dirname } from 'node:path';
import { z } from 'zod';
import { hasCode } from '../../base/errors.ts';
import { entryOf, readManifest } from '../../project/model-manifest.ts';
import type { ModelStore } from '../../project/model-store.ts';
import { classesOf } from '../../training/classes.ts';
import { defineCommand } from '../command.ts';

const modelSchema = z.object({
  name: z.string(),
  file: z.string(),
  classes: z.array(z.string()),
  /** Its entry in `models.json`. */
  manifest: z.record(z.string(), z.unknown()).nullable(),
  /** Why it cannot be used. */
  error: z.string().nullable(),
});
type ListedModel = z.infer<typeof modelSchema>;

export const listModels = defineCommand({
  summary: "List the project's YOLO models, with their classes and their entries in models.json.",
  effect: 'read',
  input: z.strictObject({}),
  output: z.object({ models: z.array(modelSchema), warnings: z.array(z.string()) }),
  async run(_input, { workspace }) {
    const store = workspace.assets.models;
    const models: ListedModel[] = [];
    const faults = new Set<string>();
    for (const name of await store.names()) {
      const file = store.fileOf(name);
      const manifest = await readManifest(dirname(file));
      if (manifest.fault !== undefined) faults.add(manifest.fault);
      const entry = entryOf(manifest, basename(file)) ?? null;
      models.push({ name, file, ...(await inspect(store, name)), manifest: entry });
    }
    return { models, warnings: [...faults] };
  },
});

async function inspect(
  store: ModelStore,
  name: string,
): Promise<Pick<ListedModel, 'classes' | 'error'>> {
  try {
    return { classes: classesOf(await store.lookup(name)), error: null };
  } catch (error) {
    if (!hasCode(error, 'invalid-file')) throw error;
    return { classes: [], error: error.message };
  }
}
