import { basename, dirname, join, resolve } from 'node:path';
import { PlayproofError } from '../../base/errors.ts';
import { isFile, isFolder } from '../../base/files.ts';
import { formatCount, LIMITS } from '../../base/limits.ts';
import { JsonDocument } from '../../model/json-document.ts';
import { isObject, type JsonObject, valueAt } from '../../model/json-value.ts';
import { error, place, type Problem } from '../../model/problem.ts';
import { filesUnder } from '../folder-listing.ts';
import { invalidFile, readJsonDocument } from '../json-file.ts';

export interface Bundle {
  nodes: Map<string, JsonObject>;
  defaults: JsonObject;
  /** The folder that holds `pipeline/` and `image/`. */
  root: string;
}

const DEFAULTS_FILE = /^default_pipeline\.jsonc?$/;
const TOO_MANY_NODES = `A task has at most ${formatCount(LIMITS.taskNodes)} nodes. Import fewer files at a time.`;

/** @param paths Pipeline files, folders of them, or a bundle's folder. */
export async function readBundle(paths: string[]): Promise<Bundle> {
  const files = (await Promise.all(paths.map((path) => pipelineFiles(resolve(path))))).flat();
  const [first] = files;
  if (!first)
    throw new PlayproofError(
      'bad-argument',
      `There is no pipeline in ${paths.join(', ')}. Name its .json files.`,
    );

  const nodes = new Map<string, JsonObject>();
  const homes = new Map<string, string>();
  const problems: Problem[] = [];
  for (const file of new Set(files)) {
    const document = await readObject(file);
    for (const name of document.keysAt([]).filter((key) => !key.startsWith('$'))) {
      const node = valueAt(document.value, [name]);
      const twin = homes.get(name);
      const fault =
        twin && twin !== file
          ? `is also in ${twin}. Rename one of them`
          : 'must be a node, { … }. Is this a MaaFramework pipeline?';
      if (isObject(node) && (twin ?? file) === file) nodes.set(name, node);
      else problems.push(place(document, error('invalid-value', [name], `"${name}" ${fault}`)));
      homes.set(name, twin ?? file);
      if (homes.size > LIMITS.taskNodes)
        throw invalidFile([place(document, error('limit', [name], TOO_MANY_NODES))]);
    }
  }
  if (problems.length > 0) throw invalidFile(problems);

  const root = rootOf(first);
  const defaultsFile = ['jsonc', 'json']
    .map((ending) => join(root, `default_pipeline.${ending}`))
    .find(isFile);
  const defaults = defaultsFile ? ((await readObject(defaultsFile)).value as JsonObject) : {};
  return { nodes, defaults, root };
}

async function pipelineFiles(path: string): Promise<string[]> {
  if (!isFolder(path)) return DEFAULTS_FILE.test(basename(path)) ? [] : [path];
  const folder = isFolder(join(path, 'pipeline')) ? join(path, 'pipeline') : path;
  const files = (await filesUnder(folder)).map((file) => file.path);
  return files.filter((file) => /\.jsonc?$/i.test(file) && !DEFAULTS_FILE.test(basename(file)));
}

async function readObject(file: string): Promise<JsonDocument> {
  const document = await readJsonDocument(file);
  if (!(document instanceof JsonDocument)) throw invalidFile([document]);
  if (isObject(document.value)) return document;
  throw invalidFile([
    place(
      document,
      error('invalid-value', [], 'A pipeline is an object, { … }, of nodes by name.'),
    ),
  ]);
}

function rootOf(file: string): string {
  for (let folder = dirname(file); folder !== dirname(folder); folder = dirname(folder)) {
    if (basename(folder) === 'pipeline') return dirname(folder);
  }
  return dirname(file);
}
