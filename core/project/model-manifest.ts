import { join } from 'node:path';
import { readText, statOf, writeAtomically } from '../base/files.ts';
import { setValue } from '../model/edit/json-edit.ts';
import { JsonDocument } from '../model/json-document.ts';
import { isObject } from '../model/json-value.ts';
import { formatProblem } from '../model/problem.ts';
import { readJsonDocument } from './json-file.ts';

const MANIFEST_FILE = 'models.json';

/** Free in form, and usually `{version, date, notes, classes, training_ref}`. */
export type ManifestEntry = Record<string, unknown>;

/** A folder's `models.json`. It only informs, so a broken one is a `fault` and never an error. */
export interface Manifest {
  /** By file name. */
  entries: Record<string, unknown>;
  fault?: string;
}

export async function readManifest(folder: string): Promise<Manifest> {
  const file = join(folder, MANIFEST_FILE);
  if (!statOf(file)) return { entries: {} };
  const document = await readJsonDocument(file);
  if (!(document instanceof JsonDocument)) return { entries: {}, fault: formatProblem(document) };
  if (isObject(document.value)) return { entries: document.value };
  return { entries: {}, fault: `${file} must be an object, with an entry for each model's file.` };
}

export function entryOf({ entries }: Manifest, fileName: string): ManifestEntry | undefined {
  const entry = entries[fileName];
  return isObject(entry) ? entry : undefined;
}

/**
 * Gives a file its next version, and `facts` over what its entry had. A broken manifest is left as
 * it is, and the result then says so.
 */
export async function recordModel(
  folder: string,
  fileName: string,
  facts: ManifestEntry,
): Promise<string | undefined> {
  const manifest = await readManifest(folder);
  const old = entryOf(manifest, fileName);
  const entry = { ...old, version: versionAfter(old?.version), ...facts };
  if (manifest.fault !== undefined) {
    const lost = `"${fileName}": ${JSON.stringify(entry)}`;
    return `${manifest.fault}\nIt is left as it is. Mend it, and add ${lost}`;
  }
  const file = join(folder, MANIFEST_FILE);
  const text = statOf(file)
    ? setValue(await readText(file), [fileName], entry)
    : `${JSON.stringify({ [fileName]: entry }, null, 2)}\n`;
  await writeAtomically(file, text);
  return undefined;
}

/** Keeps the style of the old one: 2 after 1, and "v4" after "v3". */
function versionAfter(version: unknown): number | string {
  if (typeof version === 'number') return Math.floor(version) + 1;
  const parts = typeof version === 'string' ? /^(.*\D)?(\d+)$/.exec(version) : null;
  return parts ? `${parts[1] ?? ''}${Number(parts[2]) + 1}` : 1;
}
