import { readText } from '../base/files.ts';
import { assign, editJson } from '../model/edit/json-edit.ts';
import { isObject, type JsonObject, valueAt } from '../model/json-value.ts';
import type { JsonPath } from '../model/problem.ts';
import { isRecipeFile } from '../model/task/parse-task.ts';
import type { Remedy } from './remedies.ts';
import type { SoundTask } from './workshop.ts';

// A remedy as an edit: of a recognition's data, written or parsed alike, and of the task's text.

export interface Site {
  loaded: SoundTask;
  /** The task's own file. */
  file: string;
  node: string;
  /** Of the part at fault, within the node's recognition. */
  path: JsonPath;
}

/** @param template What the remedy's new template is called. */
export function mendRecognition(
  recognition: unknown,
  path: JsonPath,
  remedy: Remedy,
  template: string,
): unknown {
  const root = { recognition: structuredClone(recognition) };
  mendInPlace(root, ['recognition', ...path], remedy, template);
  return root.recognition;
}

function mendInPlace(root: JsonObject, path: JsonPath, remedy: Remedy, template: string): void {
  const old = valueAt(root, path);
  if (!isObject(old)) return;
  const fields = { ...remedy.fields, ...(remedy.template && { template }) };
  if (!remedy.keepsOld) return void Object.assign(old, fields);

  const added = { ...structuredClone(old), ...fields };
  const siblings = valueAt(root, path.slice(0, -1));
  if (path.at(-2) === 'any_of' && Array.isArray(siblings)) siblings.unshift(added);
  else assign(root, path, { type: 'or', any_of: [added, old] });
}

export function fileOf({ loaded, node, file }: Site): string {
  return loaded.sources.get(node)?.document.file ?? file;
}

/** Why the files cannot take a remedy, if they cannot. */
export async function objectionTo(remedy: Remedy, site: Site): Promise<string | undefined> {
  const own = JSON.stringify(['nodes', site.node, 'recognition', ...site.path]).slice(0, -1);
  const keys = [...Object.keys(remedy.fields), ...(remedy.template ? ['template'] : [])];
  const use = site.loaded.paramUses.find(({ path }) =>
    keys.some((key) => JSON.stringify(path).startsWith(`${own},"${key}"`)),
  );
  if (use) return `That comes from the parameter "${use.name}". Change it where it is given.`;
  if (!isRecipeFile(site.file)) return undefined;
  const text = await readText(site.file);
  return mendRecipe(text, remedy, site) === text
    ? 'Change that line of the recipe by hand.'
    : undefined;
}

/** The file that a remedy changes, and its new text. Comments and key order stay. */
export async function mendFile(
  remedy: Remedy,
  site: Site,
  template: string,
): Promise<{ file: string; text: string }> {
  const file = remedy.screen ? site.file : fileOf(site);
  const text = await readText(file);
  if (isRecipeFile(file)) return { file, text: mendRecipe(text, remedy, site) };
  const mended = editJson(text, (root) => {
    if (remedy.screen) root.screen = remedy.screen;
    else mendInPlace(root, ['nodes', site.node, 'recognition', ...site.path], remedy, template);
  });
  return { file, text: mended };
}

/** A recipe's line has room for nothing but another text. */
function mendRecipe(text: string, { kind, fields }: Remedy, { loaded, node, path }: Site): string {
  const source = loaded.sources.get(node);
  const { expected } = fields;
  if (
    !source ||
    kind !== 'replace_text' ||
    typeof expected !== 'string' ||
    /["“”\\\n]/.test(expected)
  )
    return text;
  const old = `"${String(valueAt(source.value, ['recognition', ...path, 'expected']))}"`;
  const { line } = source.document.locate(['nodes', node]);
  const lines = text.split(/(?<=\n|\r(?!\n))/);
  return lines
    .map((each, index) => (index === line - 1 ? each.replace(old, () => `"${expected}"`) : each))
    .join('');
}
