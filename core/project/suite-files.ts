import { join } from 'node:path';
import { isFile, readText, writeAtomically } from '../base/files.ts';
import { editJson } from '../model/edit/json-edit.ts';
import { formatFile } from '../model/edit/json-format.ts';
import { isError } from '../model/problem.ts';
import { SUITE_VERSION } from '../model/suite/suite.ts';
import { checkName, checkNameIsFree, freeName, isLegalName } from './file-names.ts';
import { invalidFile } from './json-file.ts';
import { type Draft, draftSchema, Sidecar } from './sidecar.ts';
import type { SuiteStore } from './suite-store.ts';
import type { Parts, Trash } from './trash.ts';
import { versionOf } from './version-token.ts';

/** What the file holds now, whether that is the caller's text or somebody else's. */
export interface SuiteSave {
  saved: boolean;
  file: string;
  text: string;
  version: string;
}

/** Makes, saves and deletes suites, by name. Callers make changes through a `WriteQueue`. */
export class SuiteFiles {
  readonly drafts: Sidecar<Draft>;

  constructor(
    private readonly store: SuiteStore,
    private readonly trash: Trash,
    outFolder: string,
  ) {
    this.drafts = new Sidecar(join(outFolder, 'drafts', 'suites'), 'draft', draftSchema);
  }

  /** Throws for a bad name, unless a suite that was made elsewhere already has it. */
  checkName(name: string): void {
    if (!this.store.names().includes(name)) checkName('suite', name);
  }

  fileOf(name: string): string {
    this.checkName(name);
    return join(this.store.folder, `${name}.json`);
  }

  existingFileOf(name: string): string {
    const file = this.fileOf(name);
    return isFile(file) ? file : this.store.find(name);
  }

  /** It has no cases yet, and so cannot run. */
  async create(name: string): Promise<void> {
    checkNameIsFree('suite', name, this.store.names());
    const suite = { schema_version: SUITE_VERSION, name, cases: [], landing: null };
    const file = this.fileOf(name);
    // A suite of this name that was deleted by hand may have left one behind.
    await this.drafts.write(name, null);
    await writeAtomically(file, formatFile(suite));
  }

  async save(name: string, written: string, baseVersion?: string): Promise<SuiteSave> {
    const file = this.fileOf(name);
    const { problems } = await this.store.inspect(file, written);
    if (problems.some(isError)) throw invalidFile(problems);
    if (!isFile(file)) {
      checkNameIsFree('suite', name, this.store.names());
    } else if (baseVersion !== undefined) {
      const current = await readText(file);
      const version = versionOf(current);
      if (version !== baseVersion) return { saved: false, file, text: current, version };
    }
    const text = editJson(written, (suite) => void (suite.name ??= name));
    await writeAtomically(file, text);
    // The suite is saved by now, and a draft that cannot be removed does not undo that.
    await this.drafts.write(name, null).catch(() => {});
    return { saved: true, file, text, version: versionOf(text) };
  }

  /** Returns its id in the trash. */
  delete(name: string): Promise<string> {
    return this.trash.put(name, this.#partsOf(name, this.existingFileOf(name)));
  }

  /** Returns its name, which has a number added where it has been taken since. */
  async restore(id: string): Promise<string> {
    const old = await this.trash.nameOf(id);
    const name = freeName(isLegalName('suite', old) ? old : 'restored', this.store.names());
    await this.trash.restore(id, this.#partsOf(name, this.fileOf(name)));
    return name;
  }

  #partsOf(name: string, file: string): Parts {
    return { 'suite.json': file, 'draft.json': this.drafts.fileOf(name) };
  }
}
