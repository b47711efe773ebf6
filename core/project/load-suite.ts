import { parse } from 'node:path';
import { hasCode } from '../base/errors.ts';
import { readText } from '../base/files.ts';
import { LIMITS } from '../base/limits.ts';
import { entryOf } from '../base/maps.ts';
import type { JsonDocument } from '../model/json-document.ts';
import { isObject, type JsonObject, textsIn, valueAt } from '../model/json-value.ts';
import {
  type Complaint,
  error,
  formatProblem,
  isError,
  place,
  type Problem,
  under,
} from '../model/problem.ts';
import {
  checkCase,
  checkFullBoots,
  checkParams,
  checkSharedNodesAreNamed,
  type SharedNodes,
} from '../model/suite/check-suite.ts';
import { startUpParamsOf } from '../model/suite/start-up.ts';
import {
  type Case,
  caseSchema,
  landingSchema,
  type ListedCase,
  type Params,
  paramsSchema,
  type Suite,
  suiteFileSchema,
} from '../model/suite/suite.ts';
import { checkRecognition } from '../model/task/check-recognition.ts';
import { isRecipeFile, parseTask } from '../model/task/parse-task.ts';
import { parseTolerantly } from '../model/tolerant-parse.ts';
import { checkAssets } from './check-assets.ts';
import type { ProjectAssets } from './project-assets.ts';
import type { LoadedTask, TaskStore } from './task-store.ts';

export interface LoadedSuite {
  /** Undefined where there is an error among the problems. */
  suite: Suite | undefined;
  /** Those of the suite's file, and then those of its cases' files. */
  problems: Problem[];
  /** The cases whose tasks exist. */
  cases: FoundCase[];
}

export interface FoundCase extends ListedCase {
  /** From 0. */
  index: number;
  /** The defaults of its task's parameters. */
  declared: Params;
  isRecipe: boolean;
  loaded: LoadedTask;
}

export interface SuiteSources {
  tasks: TaskStore;
  assets: ProjectAssets;
  /** These stand above all parameters in the file. */
  given?: Params;
}

/** Loads a suite and its cases, and reports every problem in them at once. */
export async function loadSuite(
  document: JsonDocument,
  { tasks, assets, given = {} }: SuiteSources,
): Promise<LoadedSuite> {
  const written = document.value;
  if (!isObject(written)) {
    const message = 'A suite is an object, { … }, with "cases", "resume_after" and "case_entry".';
    return {
      suite: undefined,
      problems: [place(document, error('invalid-value', [], message))],
      cases: [],
    };
  }

  // Each part is also read alone, so that a mistake in one hides nothing about the others.
  const file = parseTolerantly(suiteFileSchema, written);
  const listed = listedCases(written);
  const shared = parseTolerantly(paramsSchema, written.params).value ?? {};
  const loader = new CaseLoader(tasks, shared, given);
  const found: (FoundCase | Complaint)[] = [];
  for (const [index, each] of listed.entries())
    if (each) found.push(await loader.load(each, index));
  const cases = found.filter((each) => 'loaded' in each);

  const complaints = [
    ...file.complaints.map(explainLanding),
    ...found.filter((each) => 'severity' in each),
    ...checkCases(cases, written),
    // A case that is not known may be the one that declares it.
    ...(cases.length === listed.length
      ? checkParams(Object.keys(shared), declaredBy(cases), 'No case has a', ['params'])
      : []),
    ...checkFullBoots(
      textsIn(written.full_boot_cases),
      listed.flatMap((each) => each?.task ?? []),
    ),
    ...(await checkLanding(written, file.value?.screen, assets)),
  ];
  const problems = distinct([
    ...complaints.map((each) => place(document, each)).sort((a, b) => a.line - b.line),
    ...cases.flatMap(({ loaded }) => loaded.problems),
  ]);
  if (!file.value || problems.some(isError)) return { suite: undefined, problems, cases };

  const fields = file.value;
  const name = fields.name ?? parse(document.file).name;
  const ready = cases.flatMap((each) => readyCase(each, fields, given) ?? []);
  return { suite: { ...fields, name, cases: ready }, problems, cases };
}

function readyCase(found: FoundCase, shared: SharedNodes, given: Params): Case | undefined {
  const { task, paramUses } = found.loaded;
  if (!task) return undefined;
  const startUpParams = startUpParamsOf(task, paramUses, shared);
  const ownParams = new Map(
    Object.entries(found.params).map(([name, value]) => [
      name,
      String(Object.hasOwn(given, name) ? given[name] : value),
    ]),
  );
  return { name: found.task, task, isRecipe: found.isRecipe, ownParams, startUpParams };
}

export function declaredBy(cases: FoundCase[]): string[] {
  return [...new Set(cases.flatMap(({ declared }) => Object.keys(declared)))];
}

/** A gap stands for a case that could not be read. */
function listedCases({ cases }: JsonObject): (ListedCase | undefined)[] {
  if (!Array.isArray(cases) || cases.length > LIMITS.suiteCases) return [];
  return cases.map((each) => parseTolerantly(caseSchema, each).value);
}

/** Gives each task the parameters that it declares, and reads a repeated case only once. */
class CaseLoader {
  readonly #loads = new Map<string, Promise<LoadedTask>>();

  constructor(
    private readonly tasks: TaskStore,
    private readonly shared: Params,
    private readonly given: Params,
  ) {}

  async load(listed: ListedCase, index: number): Promise<FoundCase | Complaint> {
    const path = ['cases', index];
    if (/[\\/]/.test(listed.task)) {
      return error('unknown-case', path, `"${listed.task}" is a path. List a task by its name.`);
    }
    try {
      const file = this.tasks.find(listed.task);
      const declared = await this.#declaredIn(file);
      const values = Object.entries({ ...this.shared, ...listed.params, ...this.given })
        .filter(([name]) => Object.hasOwn(declared, name))
        .map(([name, value]): [string, string] => [name, String(value)]);
      return {
        ...listed,
        index,
        declared,
        isRecipe: isRecipeFile(file),
        loaded: await this.#read(file, values),
      };
    } catch (cause) {
      if (!hasCode(cause, 'invalid-file')) throw cause;
      return error('unknown-case', path, cause.message);
    }
  }

  async #declaredIn(file: string): Promise<Params> {
    const { task } = await this.#read(file, []);
    if (task) return task.params ?? {};
    // Its defaults may be blanks, which only the suite's values make valid.
    const document = parseTask(file, await readText(file));
    const written = !Array.isArray(document) && valueAt(document.value, ['params']);
    return parseTolerantly(paramsSchema, written).value ?? {};
  }

  #read(file: string, values: [string, string][]): Promise<LoadedTask> {
    const key = JSON.stringify([file, values]);
    return entryOf(this.#loads, key, () => this.tasks.load(file, Object.fromEntries(values)));
  }
}

function checkCases(cases: FoundCase[], written: JsonObject): Complaint[] {
  const nodeAt = (key: string): string | undefined => textsIn([written[key]]).find(Boolean);
  const shared = { resume_after: nodeAt('resume_after'), case_entry: nodeAt('case_entry') };
  const complaints = cases.flatMap(({ task, params, index, declared, isRecipe, loaded }) => {
    const path = ['cases', index];
    if (!loaded.task) {
      return [error('broken-case', path, `The task "${task}" has errors. Mend them first.`)];
    }
    const subject = `The task "${task}" has no`;
    return [
      ...(isRecipe ? [] : checkCase(loaded.task, shared, path)),
      ...checkParams(Object.keys(params), Object.keys(declared), subject, [...path, 'params']),
    ];
  });
  const needsNodes = cases.some(({ isRecipe }) => !isRecipe);
  return [...(needsNodes ? checkSharedNodesAreNamed(written) : []), ...complaints];
}

async function checkLanding(
  written: JsonObject,
  screen: Suite['screen'],
  assets: ProjectAssets,
): Promise<Complaint[]> {
  const recognition = parseTolerantly(landingSchema, written.landing).value;
  if (!recognition) return [];
  return [
    ...under(['landing'], checkRecognition(recognition, screen)),
    ...(await checkAssets([{ recognition, path: ['landing'] }], assets)),
  ];
}

function explainLanding(complaint: Complaint): Complaint {
  if (complaint.code !== 'missing' || complaint.path.join() !== 'landing') return complaint;
  const remedy = 'Give a recognition of the screen where each case ends, or null to check nothing.';
  return { ...complaint, message: `${complaint.message} ${remedy}` };
}

/** Cases repeat, and share fragments. */
function distinct(problems: Problem[]): Problem[] {
  return [...new Map(problems.map((problem) => [formatProblem(problem), problem])).values()];
}
