import { extname } from 'node:path';
import { writeAtomically } from '../base/files.ts';
import { formatFile } from '../model/edit/json-format.ts';
import { RECIPE_VERSION } from '../model/recipe/recipe.ts';
import { RECIPE_EXTENSION } from '../model/task/parse-task.ts';
import { TASK_VERSION } from '../model/task/task.ts';
import type { CaseUses } from './case-uses.ts';
import { checkName, checkNameIsFree, freeName, isLegalName } from './file-names.ts';
import { copyFile, moveFile } from './move-files.ts';
import type { TaskFiles } from './task-files.ts';
import type { TaskStore } from './task-store.ts';
import type { Parts, Trash } from './trash.ts';

/** Makes, copies, renames and deletes tasks. Callers make changes through a `WriteQueue`. */
export class TaskLibrary {
  constructor(
    private readonly store: TaskStore,
    private readonly files: TaskFiles,
    private readonly uses: CaseUses,
    readonly trash: Trash,
  ) {}

  async create(name: string, starter: Starter = {}): Promise<void> {
    this.#claim(name);
    if (starter.recipe) await this.#write(name, RECIPE_EXTENSION, starterRecipe(starter));
    else await this.#write(name, '.json', starterText(starter));
  }

  /** Throws where `add` would refuse the name. */
  checkRoomFor(name: string, overwrite: boolean): void {
    this.#claim(name, overwrite ? name : undefined);
  }

  /** Adds a JSON task, valid or not. One that it replaces goes to the trash. Returns its file. */
  async add(name: string, text: string, overwrite: boolean): Promise<string> {
    this.checkRoomFor(name, overwrite);
    // A recipe and a JSON task may, by mistake, both have the name.
    while (this.store.filesNamed(name).length > 0) await this.delete(name);
    return this.#write(name, '.json', text);
  }

  /** Copies the task as it is saved. Returns the copy's name. */
  async duplicate(name: string, to = freeName(name, this.store.names())): Promise<string> {
    const { files } = this;
    const file = files.existingFileOf(name);
    this.#claim(to);
    await files.drafts.write(to, null);
    await copyFile(files.layouts.fileOf(name), files.layouts.fileOf(to));
    await copyFile(file, files.fileOf(to, extname(file)));
    return to;
  }

  /** Returns the files of the suites that were rewritten to list the new name. */
  async rename(name: string, to: string): Promise<string[]> {
    const { files } = this;
    const file = files.existingFileOf(name);
    if (to === name) return [];
    this.#claim(to, name);
    const rewriteSuites = await this.uses.prepareRename(name, to);
    await moveFile(file, files.fileOf(to, extname(file)));
    await moveFile(files.drafts.fileOf(name), files.drafts.fileOf(to));
    await moveFile(files.layouts.fileOf(name), files.layouts.fileOf(to));
    return rewriteSuites();
  }

  delete(name: string): Promise<string> {
    const extension = extname(this.files.existingFileOf(name));
    return this.trash.put(name, this.#partsOf(name, extension));
  }

  /** Returns the task's name, which has a number added where it has been taken since. */
  async restore(id: string): Promise<string> {
    const old = await this.trash.nameOf(id);
    // A task that was made elsewhere can have a name that could not be given here.
    const name = freeName(isLegalName('task', old) ? old : 'restored', this.store.names());
    const isRecipe = this.trash.holds(id, `task${RECIPE_EXTENSION}`);
    await this.trash.restore(id, this.#partsOf(name, isRecipe ? RECIPE_EXTENSION : '.json'));
    return name;
  }

  async #write(name: string, extension: string, text: string): Promise<string> {
    // A task of this name that was deleted by hand may have left these behind.
    await this.files.layouts.write(name, null);
    await this.files.drafts.write(name, null);
    const file = this.files.fileOf(name, extension);
    await writeAtomically(file, text);
    return file;
  }

  #claim(name: string, givenUp?: string): void {
    checkName('task', name);
    const taken = this.store.names().filter((other) => other !== givenUp);
    checkNameIsFree('task', name, taken);
  }

  #partsOf(name: string, extension: string): Parts {
    return {
      [`task${extension}`]: this.files.fileOf(name, extension),
      'layout.json': this.files.layouts.fileOf(name),
      'draft.json': this.files.drafts.fileOf(name),
    };
  }
}

interface Starter {
  recipe?: boolean;
  screen?: [width: number, height: number];
  /** The app for the first node to restart, so that each run begins on the same screen. */
  package?: string;
}

function starterText({ screen, package: app }: Starter): string {
  const params = { package: app, force_stop: true, settle_ms: 0 };
  const action = app ? { type: 'custom', name: 'launch_app', params } : { type: 'none' };
  const nodes = { Start: { recognition: { type: 'always' }, action } };
  const task = { schema_version: TASK_VERSION, entry: 'Start', screen, nodes };
  return formatFile(task);
}

function starterRecipe({ package: app }: Starter): string {
  const lines = [
    '# A step a line, such as:',
    '#   tap "Shop" else "The shop is missing"',
    '#   expect_change 3s',
    '#   wait_for "Sold out" within 20s',
    `version ${RECIPE_VERSION}`,
    '',
    app ? `launch ${app} fresh` : 'home',
  ];
  return `${lines.join('\n')}\n`;
}
