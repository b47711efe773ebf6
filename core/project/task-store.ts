import { readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, extname, join, parse, resolve } from 'node:path';
import { hasCode, PlayproofError } from '../base/errors.ts';
import { isFile, isFolder, readText } from '../base/files.ts';
import { JsonDocument } from '../model/json-document.ts';
import { isObject, type JsonObject, valueAt } from '../model/json-value.ts';
import { error, fileProblem, isError, place, type Problem } from '../model/problem.ts';
import { didYouMean, someOf } from '../model/suggest.ts';
import { assembleTask, includesOf } from '../model/task/assemble.ts';
import type { NodeSource, TaskDocument } from '../model/task/merge.ts';
import { isSecretName, type ParamUse } from '../model/task/parameters.ts';
import { isRecipeFile, parseTask, RECIPE_EXTENSION } from '../model/task/parse-task.ts';
import type { Task } from '../model/task/task.ts';
import { checkAgainstProject } from './check-assets.ts';
import { noFileAt, WRONG_FOLDER_REMEDY } from './not-found.ts';
import type { ProjectAssets } from './project-assets.ts';
import { isInside } from '../base/confine.ts';
import { readJsonDocument } from './json-file.ts';
import { assertWithinReach, type Project } from './project.ts';
import { versionOf } from './version-token.ts';

export interface LoadedTask {
  /** Undefined where there is an error among the problems. */
  task: Task | undefined;
  /** Of its files, also where they have errors. */
  version?: string;
  /** Its `params` as written. */
  declared: JsonObject;
  /** Each node as written, with its file. */
  sources: ReadonlyMap<string, NodeSource>;
  problems: Problem[];
  lint: Problem[];
  paramUses: ParamUse[];
}

const EXTENSIONS = ['.json', RECIPE_EXTENSION];

/** The tasks of a project, on disk. */
export class TaskStore {
  constructor(
    private readonly project: Project,
    private readonly assets: ProjectAssets,
  ) {}

  names(): string[] {
    const { tasksFolder } = this.project;
    if (!isFolder(tasksFolder)) return [];
    const files = readdirSync(tasksFolder).filter((file) => EXTENSIONS.includes(extname(file)));
    const names = files
      .filter((file) => !file.startsWith('.') && !isFolder(join(tasksFolder, file)))
      .map((file) => parse(file).name);
    return [...new Set(names)].sort();
  }

  recipeNames(): string[] {
    return this.names().filter((name) => isRecipeFile(this.filesNamed(name)[0] ?? ''));
  }

  /** The files that have this name: a JSON task, a recipe, or by mistake both. */
  filesNamed(name: string): string[] {
    return EXTENSIONS.map((each) => join(this.project.tasksFolder, name + each)).filter(isFile);
  }

  /** The file of a task given by its name, or by a path from here or from the project. */
  find(nameOrPath: string): string {
    const { root, tasksFolder } = this.project;
    const isPath = /[\\/]|\.(json|recipe|txt)$/i.test(nameOrPath);
    const [named, twin] = isPath ? [] : this.filesNamed(nameOrPath);
    if (twin) {
      const message = `"${nameOrPath}" is both ${named} and ${twin}. Rename one, or give its path.`;
      throw new PlayproofError('invalid-file', message);
    }
    const here = this.project.isConfined ? root : process.cwd();
    const candidates = [here, root, tasksFolder].map((folder) => resolve(folder, nameOrPath));
    const file = named ?? (isPath || extname(nameOrPath) ? candidates.find(isFile) : undefined);
    assertWithinReach(this.project, nameOrPath, file ?? resolve(root, nameOrPath));
    if (file) return file;

    const message = isPath
      ? noFileAt(resolve(here, nameOrPath))
      : `There is no task "${nameOrPath}" in ${tasksFolder}.${this.#suggest(nameOrPath)}`;
    throw new PlayproofError('invalid-file', message);
  }

  /** Loads a task only to see its problems, of which a missing file is one. */
  async check(nameOrPath: string): Promise<LoadedTask> {
    try {
      return await this.load(this.find(nameOrPath));
    } catch (cause) {
      if (!hasCode(cause, 'invalid-file')) throw cause;
      return unloadable([fileProblem(nameOrPath, 'not-found', cause.message)]);
    }
  }

  async load(file: string, params?: Record<string, string>): Promise<LoadedTask> {
    let text: string;
    try {
      text = await readText(file);
    } catch (cause) {
      if (!hasCode(cause, 'invalid-file')) throw cause;
      return unloadable([fileProblem(file, 'unreadable', cause.message)]);
    }
    return this.loadText(file, text, params);
  }

  /** Loads what `file` would be with this text, which need not have been saved. */
  async loadText(file: string, text: string, params?: Record<string, string>): Promise<LoadedTask> {
    const document = parseTask(file, text);
    return Array.isArray(document) ? unloadable(document) : this.assemble(document, params);
  }

  /** Loads the task in `document`, which need not have been saved. */
  async assemble(document: TaskDocument, params?: Record<string, string>): Promise<LoadedTask> {
    const read = await this.#readFragments(document);
    const fragments = read.filter((each) => each instanceof JsonDocument);
    const unread = read.filter((each): each is Problem => !(each instanceof JsonDocument));

    const name = parse(document.file).name;
    const assembly = assembleTask({ name, document, fragments, params });
    const problems = [...assembly.problems, ...(await checkAgainstProject(assembly, this.assets))];
    if (unread.length > 0) {
      return unloadable([...unread, ...problems.filter((each) => !mayLackFragment(each))]);
    }
    const version = versionOf(JSON.stringify([document, ...fragments].map(({ value }) => value)));
    const declared = valueAt(document.value, ['params']);
    const given = Object.entries(params ?? {}).filter(([param]) => !isSecretName(param));
    const task = assembly.task && { ...assembly.task, version, given: Object.fromEntries(given) };
    return {
      task: problems.some(isError) ? undefined : task,
      version,
      declared: isObject(declared) ? declared : {},
      sources: assembly.sources,
      problems,
      lint: assembly.lint,
      paramUses: assembly.paramUses,
    };
  }

  /** For each of a task's `includes`, its file or the reason why it cannot be included. */
  includedFiles(task: TaskDocument): (string | Problem)[] {
    const { tasksFolder } = this.project;
    const folder = isInside(tasksFolder, task.file) ? tasksFolder : dirname(task.file);
    const seen = new Set<string>();

    return includesOf(task).map((written, index) => {
      const file = resolve(folder, written.replaceAll('\\', '/'));
      const fault = includeFault(written, file, folder, seen);
      seen.add(file);
      if (!fault) return file;
      return place(task, error('include', ['includes', index], `"${written}" ${fault}`));
    });
  }

  #readFragments(task: TaskDocument): Promise<(JsonDocument | Problem)[]> {
    const files = this.includedFiles(task);
    return Promise.all(
      files.map(async (file) => (typeof file === 'string' ? readJsonDocument(file) : file)),
    );
  }

  #suggest(name: string): string {
    if (isFile(join(this.project.tasksFolder, 'suites', `${name}.json`))) {
      return ' That is a suite, which "playproof suite" plays.';
    }
    const names = this.names();
    if (names.length === 0) return ` It holds no tasks. ${WRONG_FOLDER_REMEDY}`;
    return didYouMean(name, names) || ` It has: ${someOf(names)}.`;
  }
}

function unloadable(problems: Problem[]): LoadedTask {
  return { task: undefined, declared: {}, sources: new Map(), problems, lint: [], paramUses: [] };
}

/** What a fragment that could not be read may well supply. Such problems would bury the cause. */
function mayLackFragment({ code, path }: Problem): boolean {
  return (
    ['unknown-node', 'unknown-variable'].includes(code) || (code === 'missing' && path === 'nodes')
  );
}

function includeFault(
  written: string,
  file: string,
  folder: string,
  seen: Set<string>,
): string | undefined {
  const outside = `must be a relative path that stays inside ${folder}.`;
  if (/^([a-z]:)?[\\/]/i.test(written) || !isInside(folder, file)) return outside;
  if (!isFile(file)) return `does not exist in ${folder}.${suggestFragment(file)}`;
  if (!isInside(realpathSync(folder), realpathSync(file))) return outside;
  return seen.has(file) ? 'is listed twice. Remove one.' : undefined;
}

function suggestFragment(missing: string): string {
  const folder = dirname(missing);
  const files = isFolder(folder) ? readdirSync(folder) : [];
  const fragments = files.filter((file) => extname(file) === '.json');
  const meant = fragments.find((file) => parse(file).name === basename(missing));
  return didYouMean(meant ?? basename(missing), fragments) || ' Correct the path.';
}
