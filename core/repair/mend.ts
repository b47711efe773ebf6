import { readText } from '../base/files.ts';
import { editJson, setValue, wrapValue } from '../model/edit/json-edit.ts';
import { isObject, type JsonObject, valueAt } from '../model/json-value.ts';
import type { JsonPath } from '../model/problem.ts';
import { isRecipeFile } from '../model/task/parse-task.ts';
import type { Remedy } from './remedies.ts';
import type { SoundTask } from './task-variants.ts';

// A remedy as an edit. One function makes both the edit that is tried and the one that is saved.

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
  const mended = mendJson(
    JSON.stringify({ recognition }),
    ['recognition', ...path],
    remedy,
    template,
  );
  return valueAt(JSON.parse(mended), ['recognition']);
}

function mendJson(text: string, path: JsonPath, remedy: Remedy, template: string): string {
  const fields = { ...remedy.fields, ...(remedy.template && { template }) };
  let alternative: JsonObject | undefined;
  const edited = editJson(text, (root) => {
    const old = valueAt(root, path);
    const siblings = valueAt(root, path.slice(0, -1));
    if (!isObject(old)) return;
    if (!remedy.keepsOld) Object.assign(old, fields);
    else if (path.at(-2) === 'any_of' && Array.isArray(siblings))
      siblings.push({ ...old, ...fields });
    else alternative = { ...old, ...fields };
  });
  // The new one first, as it is what the game shows from now on.
  return alternative
    ? wrapValue(text, path, (old) => ({ type: 'or', any_of: [alternative, old] }))
    : edited;
}

/** The file that a remedy changes. */
export function fileOf({ loaded, node, file }: Site, { screen }: Remedy): string {
  if (screen) return file;
  return loaded.sources.get(node)?.document.file ?? file;
}

/** Why the files cannot take a remedy, if they cannot. */
export async function objectionTo(remedy: Remedy, site: Site): Promise<string | undefined> {
  const part = ['nodes', site.node, 'recognition', ...site.path];
  const keys = [...Object.keys(remedy.fields), ...(remedy.template ? ['template'] : [])];
  const isChanged = (path: JsonPath): boolean =>
    part.every((step, depth) => path[depth] === step) && keys.includes(String(path[part.length]));
  const use = site.loaded.paramUses.find(({ path }) => isChanged(path));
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
  const file = fileOf(site, remedy);
  const text = await readText(file);
  if (isRecipeFile(file)) return { file, text: mendRecipe(text, remedy, site) };
  if (remedy.screen) return { file, text: setValue(text, ['screen'], remedy.screen) };
  const path = ['nodes', site.node, 'recognition', ...site.path];
  return { file, text: mendJson(text, path, remedy, template) };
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
