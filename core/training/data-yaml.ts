import { dirname, join, resolve } from 'node:path';
import { stringify } from 'yaml';
import { z } from 'zod';
import { isFolder } from '../base/files.ts';
import { nonEmpty } from '../model/fields.ts';
import { isObject } from '../model/json-value.ts';
import { error, place } from '../model/problem.ts';
import { parseTolerantly } from '../model/tolerant-parse.ts';
import { readYaml } from '../project/yaml-file.ts';
import { invalidFile } from '../project/json-file.ts';
import type { Split } from './split.ts';

export const DATA_FILE = 'data.yaml';

/** What a `data.yaml` says: the classes by id, and each side's folder of images. */
export interface DataLayout extends Record<Split, string> {
  names: string[];
}

/** `{0: coin, 1: gem}` as a list. Anything with a gap in its ids is left to be refused. */
function asList(names: unknown): unknown {
  const isNumbered = isObject(names) && Object.keys(names).every((id, at) => id === String(at));
  return isNumbered ? Object.values(names) : names;
}

const className = z.preprocess(
  (name) => (typeof name === 'number' ? String(name) : name),
  z.string({ error: 'must be a name. Put it in quotes.' }).min(1),
);

const schema = z.looseObject({
  path: z.string().optional(),
  train: nonEmpty,
  val: nonEmpty,
  names: z.preprocess(
    asList,
    z
      .array(className, { error: 'must list the classes, or number them from 0 without a gap.' })
      .min(1)
      .refine((names) => new Set(names).size === names.length, 'must not repeat a class.'),
  ),
});

/** `path` is the file, or its folder. The folders that it returns are absolute, and exist. */
export async function readDataYaml(path: string): Promise<DataLayout> {
  const file = isFolder(path) ? join(path, DATA_FILE) : path;
  const document = await readYaml(file);
  if ('message' in document) throw invalidFile([document]);
  const { value, complaints } = parseTolerantly(schema, document.value);
  if (value === undefined) throw invalidFile(complaints.map((each) => place(document, each)));

  const folderOf = (split: Split): string => {
    const stated = resolve(dirname(file), value.path ?? '.', value[split]);
    // A data set that has been moved keeps its old `path`, and Roboflow writes a needless "../".
    const beside = resolve(dirname(file), value[split].replace(/^\.\.\//, ''));
    const folder = [stated, beside].find(isFolder);
    if (folder !== undefined) return folder;
    const message = `There is no folder ${stated}. "${split}" must name a folder of images.`;
    throw invalidFile([place(document, error('missing-folder', [split], message))]);
  };
  return { train: folderOf('train'), val: folderOf('val'), names: value.names };
}

export function formatDataYaml({ train, val, names }: DataLayout): string {
  // Python reads YAML 1.1, where a class called "no" needs quotes.
  return stringify({ train, val, names: new Map(names.entries()) }, { compat: 'yaml-1.1' });
}
