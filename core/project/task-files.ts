import { join } from 'node:path';
import { PlayproofError } from '../base/errors.ts';
import { isFile, readText, writeAtomically } from '../base/files.ts';
import { Recipe } from '../model/recipe/recipe.ts';
import { didYouMean } from '../model/suggest.ts';
import { RECIPE_EXTENSION } from '../model/task/parse-task.ts';
import { checkName } from './file-names.ts';
import { type Draft, draftSchema, type Positions, positionsSchema, Sidecar } from './sidecar.ts';
import type { TaskChecker } from './task-checker.ts';
import type { TaskStore } from './task-store.ts';
import { versionOf } from './version-token.ts';

export type SaveOutcome =
  { saved: true; version: string } | { saved: false; version: string; text: string };

/** A task's text, layout and draft, by name. Callers make changes through a `WriteQueue`. */
export class TaskFiles {
  readonly layouts: Sidecar<Positions>;
  readonly drafts: Sidecar<Draft>;

  constructor(
    private readonly store: TaskStore,
    private readonly checker: TaskChecker,
    private readonly folder: string,
    outFolder: string,
  ) {
    this.layouts = new Sidecar(join(folder, '.layout'), 'positions', positionsSchema);
    this.drafts = new Sidecar(join(outFolder, 'drafts'), 'draft', draftSchema);
  }

  /** Throws for a bad name, unless a task that was made elsewhere already has it. */
  checkName(name: string): void {
    if (!this.store.names().includes(name)) checkName('task', name);
  }

  /** The file that a task has. One that has none yet would get `extension`. */
  fileOf(name: string, extension = '.json'): string {
    this.checkName(name);
    return this.store.filesNamed(name)[0] ?? join(this.folder, name + extension);
  }

  existingFileOf(name: string): string {
    const file = this.fileOf(name);
    if (isFile(file)) return file;
    const remedy = didYouMean(name, this.store.names()) || ' It may have been renamed or deleted.';
    const message = `There is no task "${name}" in ${this.folder}.${remedy}`;
    throw new PlayproofError('invalid-file', message);
  }

  async save(name: string, text: string, baseVersion?: string): Promise<SaveOutcome> {
    // A recipe that was deleted while it was open is saved as a recipe again.
    const [existing] = this.store.filesNamed(name);
    const isRecipe = !existing && Recipe.parse(name, text) instanceof Recipe;
    const file = this.fileOf(name, isRecipe ? RECIPE_EXTENSION : undefined);
    await this.checker.refuseErrors(file, text);
    if (baseVersion !== undefined && isFile(file)) {
      const current = await readText(file);
      const version = versionOf(current);
      if (version !== baseVersion) return { saved: false, version, text: current };
    }
    await writeAtomically(file, text);
    // The task is saved by now, and a draft that cannot be removed does not undo that.
    await this.drafts.write(name, null).catch(() => {});
    return { saved: true, version: versionOf(text) };
  }
}
