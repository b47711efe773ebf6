import { basename, dirname, resolve } from 'node:path';
import { entryOf } from '../base/maps.ts';
import type { Mentions } from '../model/task/template-mentions.ts';
import { portablePath } from './file-names.ts';
import { FileCache, filesUnder } from './folder-listing.ts';
import type { TaskChecker } from './task-checker.ts';
import type { TemplateStore } from './template-store.ts';

export interface TemplateUse {
  /** For a fragment that no task includes, its path, such as `common/popups.json`. */
  task: string;
  /** Null for a watchdog or a popup. */
  node: string | null;
  /** The task's own file, or a fragment of it. */
  file: string;
}

/** Who uses each template. Only files that have changed are read again. */
export class TemplateUses {
  readonly #mentions = new FileCache((file) => this.checker.mentions(file));

  constructor(
    private readonly tasksFolder: string,
    private readonly templates: TemplateStore,
    private readonly checker: TaskChecker,
  ) {}

  /** By the path of the template's file. */
  async all(): Promise<Map<string, TemplateUse[]>> {
    const files = await this.#readAll();
    const owners = this.#ownersOf(files);
    const paths = new Map<string, string | undefined>();
    const uses = new Map<string, TemplateUse[]>();

    for (const [file, { templates }] of files) {
      const tasks = owners.get(file) ?? [portablePath(this.tasksFolder, file)];
      for (const { written, node } of templates) {
        if (!paths.has(written)) paths.set(written, this.templates.locate(written));
        const path = paths.get(written);
        if (path === undefined) continue;
        entryOf(uses, path, () => []).push(...tasks.map((task) => ({ task, node, file })));
      }
    }
    return uses;
  }

  async #readAll(): Promise<Map<string, Mentions>> {
    const files = new Map<string, Mentions>();
    // In turn, so that a save gets the worker between files.
    for (const file of await filesUnder(this.tasksFolder)) {
      if (file.path.endsWith('.json')) files.set(file.path, await this.#mentions.get(file));
    }
    return files;
  }

  /** For each file, the tasks that it is or is included in. */
  #ownersOf(files: Map<string, Mentions>): Map<string, string[]> {
    const owners = new Map<string, string[]>();
    for (const [file, { includes }] of files) {
      if (dirname(file) !== this.tasksFolder) continue;
      const parts = includes.map((each) => resolve(this.tasksFolder, each.replaceAll('\\', '/')));
      for (const part of [file, ...parts]) {
        entryOf(owners, part, () => []).push(basename(file, '.json'));
      }
    }
    return owners;
  }
}
