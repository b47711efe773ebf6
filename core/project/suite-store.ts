import { readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { hasCode, PlayproofError } from '../base/errors.ts';
import { isFile, isFolder } from '../base/files.ts';
import { JsonDocument } from '../model/json-document.ts';
import { valueAt } from '../model/json-value.ts';
import type { Problem } from '../model/problem.ts';
import { didYouMean, someOf } from '../model/suggest.ts';
import type { Params } from '../model/suite/suite.ts';
import { readJsonDocument } from './json-file.ts';
import { type LoadedSuite, loadSuite } from './load-suite.ts';
import { noFileAt } from './not-found.ts';
import type { ProjectAssets } from './project-assets.ts';
import { assertWithinReach, type Project } from './project.ts';
import type { TaskStore } from './task-store.ts';

const EXTENSION = '.json';
const PATH = /[\\/]|\.json$/i;

/** The suites of a project, on disk. */
export class SuiteStore {
  readonly folder: string;

  constructor(
    private readonly project: Project,
    private readonly tasks: TaskStore,
    private readonly assets: ProjectAssets,
  ) {
    this.folder = join(project.tasksFolder, 'suites');
  }

  names(): string[] {
    if (!isFolder(this.folder)) return [];
    return readdirSync(this.folder)
      .filter((file) => file.endsWith(EXTENSION) && !file.startsWith('.'))
      .filter((file) => isFile(join(this.folder, file)))
      .map((file) => basename(file, EXTENSION))
      .sort();
  }

  /** The file of a suite given by its name, or by a path from here or from the project. */
  find(nameOrPath: string): string {
    const file = this.#locate(nameOrPath);
    if (file) return file;
    const message = PATH.test(nameOrPath)
      ? noFileAt(resolve(nameOrPath))
      : `There is no suite "${nameOrPath}" in ${this.folder}.${this.#suggest(nameOrPath)}`;
    throw new PlayproofError('invalid-file', message);
  }

  /** For what could name a task or a suite. A name that both have means the task. */
  async isSuite(nameOrPath: string): Promise<boolean> {
    const file = this.#locate(nameOrPath);
    if (!file) return false;
    if (dirname(file) === this.folder)
      return [undefined, file].includes(this.#taskFile(nameOrPath));
    const document = await readJsonDocument(file);
    return document instanceof JsonDocument && valueAt(document.value, ['cases']) !== undefined;
  }

  async load(file: string, given?: Params): Promise<LoadedSuite> {
    return this.#assemble(await readJsonDocument(file), given);
  }

  /** Loads a text that need not have been saved. */
  inspect(file: string, text: string): Promise<LoadedSuite> {
    return this.#assemble(JsonDocument.parse(file, text));
  }

  async #assemble(document: JsonDocument | Problem, given?: Params): Promise<LoadedSuite> {
    if (!(document instanceof JsonDocument)) {
      return { suite: undefined, problems: [document], cases: [] };
    }
    return loadSuite(document, { tasks: this.tasks, assets: this.assets, given });
  }

  #locate(nameOrPath: string): string | undefined {
    const { root, tasksFolder } = this.project;
    const here = this.project.isConfined ? root : process.cwd();
    const candidates = PATH.test(nameOrPath)
      ? [here, root, tasksFolder, this.folder].map((from) => resolve(from, nameOrPath))
      : [join(this.folder, nameOrPath + EXTENSION)];
    const file = candidates.find(isFile);
    assertWithinReach(this.project, nameOrPath, file ?? resolve(root, nameOrPath));
    return file;
  }

  #taskFile(nameOrPath: string): string | undefined {
    try {
      return this.tasks.find(nameOrPath);
    } catch (cause) {
      if (!hasCode(cause, 'invalid-file')) throw cause;
      return undefined;
    }
  }

  #suggest(name: string): string {
    if (this.#taskFile(name)) return ' That is a task, which "playproof run" plays.';
    const names = this.names();
    if (names.length === 0) return ' It holds no suites: is --project right?';
    return didYouMean(name, names) || ` It has: ${someOf(names)}.`;
  }
}
