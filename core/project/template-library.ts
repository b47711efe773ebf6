import { extname, join } from 'node:path';
import { PlayproofError } from '../base/errors.ts';
import { readText, writeAtomically } from '../base/files.ts';
import type { TextEdit } from '../model/edit/json-edit.ts';
import { JsonDocument } from '../model/json-document.ts';
import { formatProblem } from '../model/problem.ts';
import { renameMentions } from '../model/task/template-mentions.ts';
import {
  checkName,
  checkNameIsFree,
  freeName,
  isLegalName,
  isSameName,
  portablePath,
} from './file-names.ts';
import { copyFile, moveFile, remove } from './move-files.ts';
import { type Draft, prepareDraftEdits, type Sidecar } from './sidecar.ts';
import { type TemplateFiles, withoutExtension } from './template-files.ts';
import type { TemplateStore } from './template-store.ts';
import type { TemplateUses } from './template-uses.ts';
import type { Trash } from './trash.ts';

/** Renames and deletes templates. Callers make changes through a `WriteQueue`. */
export class TemplateLibrary {
  constructor(
    private readonly store: TemplateStore,
    private readonly files: TemplateFiles,
    private readonly uses: TemplateUses,
    private readonly drafts: Sidecar<Draft>[],
    readonly trash: Trash,
  ) {}

  /** Returns the new name, and the tasks and fragments that were rewritten to use it. */
  async rename(name: string, wanted: string): Promise<{ name: string; rewritten: string[] }> {
    const from = this.files.find(name);
    const stem = withoutExtension(wanted);
    checkName('template', stem);
    const others = (await this.files.list()).filter(({ path }) => path !== from);
    const taken = others.map((other) => withoutExtension(other.name));
    checkNameIsFree('template', stem, taken);

    const to = join(this.files.folder, stem + extname(from).toLowerCase());
    if (to === from) return { name: stem, rewritten: [] };
    const meansIt = (written: string): boolean => this.store.locate(written) === from;
    const edit: TextEdit = (text) => renameMentions(text, meansIt, stem);
    const texts = await this.#rewrittenUsers(from, edit);
    const writeDrafts = await prepareDraftEdits(this.drafts, edit);

    // The image has both names while its users are rewritten, so that every task works at every
    // moment. It cannot where the file system would take the two names for one.
    const canHaveBoth = !isSameName(from, to);
    await (canHaveBoth ? copyFile(from, to) : moveFile(from, to));
    for (const [file, text] of texts) await writeAtomically(file, text);
    await writeDrafts();
    if (canHaveBoth) await remove(from);
    return { name: stem, rewritten: [...texts.keys()] };
  }

  delete(name: string): Promise<string> {
    const image = this.files.find(name);
    return this.trash.put(portablePath(this.files.folder, image), { image });
  }

  /** Returns the template's name, which has a number added where it has been taken since. */
  async restore(id: string): Promise<string> {
    const fileName = await this.trash.nameOf(id);
    const old = withoutExtension(fileName);
    const wanted = isLegalName('template', old) ? old : 'restored';
    const name = freeName(wanted, await this.files.names());
    const image = join(this.files.folder, name + fileName.slice(old.length));
    await this.trash.restore(id, { image });
    return name;
  }

  async #rewrittenUsers(image: string, edit: TextEdit): Promise<Map<string, string>> {
    const uses = (await this.uses.all()).get(image) ?? [];
    const texts = new Map<string, string>();
    for (const file of new Set(uses.map((use) => use.file))) {
      const text = await readText(file);
      const parsed = JsonDocument.parse(file, text);
      if (!(parsed instanceof JsonDocument)) {
        const message = `A file that uses this template must be mended first.\n${formatProblem(parsed)}`;
        throw new PlayproofError('invalid-file', message);
      }
      texts.set(file, edit(text));
    }
    return texts;
  }
}
