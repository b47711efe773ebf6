import { basename, join } from 'node:path';
import { z } from 'zod';
import { lineOfError, messageOf } from '../base/errors.ts';
import { catchingStrayErrors, warnOf } from '../base/stray-errors.ts';
import { abortable } from '../base/waiting.ts';
import { type PluggedAction, RESERVED_PREFIX } from '../model/plugged-action.ts';
import type { PluginApi, SceneProbe } from '../model/plugin-api.ts';
import { fileProblem, type Problem } from '../model/problem.ts';
import { isBuiltIn } from '../model/task/built-in-actions.ts';
import { filesUnder, type ListedFile } from './folder-listing.ts';
import { HOW_TO_TRUST, mayRunPrograms } from './trust.ts';

interface Contributions {
  actions: Map<string, PluggedAction>;
  probes: SceneProbe[];
}

export interface Registered extends Contributions {
  /** One for each plug-in that did not load. */
  problems: Problem[];
  /** In words, why something may be lacking: those problems, or the want of trust. */
  faults: string[];
}

const LOAD_PATIENCE_MS = 20_000;
/** Shallow, as there may be a node_modules. */
const IMPORTS_DEPTH = 2;
const MODULE_NAME = /^[^_].*(?<!\.d)\.[cm]?[jt]s$/;

const optionsSchema = z.strictObject({ timeout_ms: z.number().positive().optional() });

const probeSchema = z.object({
  label: z.string().min(1),
  description: z.string().optional(),
  order: z.number().optional(),
  probe: z.function(),
});

/** The modules in a project's `plugins/`. They are loaded again when one changes. */
export class Plugins {
  #loaded: { stamp: string; registered: Promise<Registered> } | undefined;

  /** @param isTrustedNow Whether the user has trusted the project for this process alone. */
  constructor(
    readonly root: string,
    readonly isTrustedNow: boolean,
  ) {}

  async files(): Promise<ListedFile[]> {
    const files = await filesUnder(this.folder, 0);
    return files.filter(({ path }) => MODULE_NAME.test(basename(path)));
  }

  async load(): Promise<Registered> {
    const files = await this.files();
    if (files.length > 0 && !(await mayRunPrograms(this))) {
      const fault = `The plug-ins in ${this.folder} are left out. ${HOW_TO_TRUST}`;
      return { ...(await register([])), faults: [fault] };
    }
    // What they import from beside them counts too.
    const stamp = JSON.stringify(await filesUnder(this.folder, IMPORTS_DEPTH));
    if (this.#loaded?.stamp !== stamp) this.#loaded = { stamp, registered: register(files) };
    return this.#loaded.registered;
  }

  get folder(): string {
    return join(this.root, 'plugins');
  }
}

async function register(files: ListedFile[]): Promise<Registered> {
  let all: Contributions = { actions: new Map(), probes: [] };
  const problems: Problem[] = [];
  for (const { path } of files) {
    try {
      const loading = catchingStrayErrors(warnOf(path), () => withPlugin(path, all));
      all = await abortable(loading, AbortSignal.timeout(LOAD_PATIENCE_MS));
    } catch (error) {
      problems.push(problemOf(path, error));
    }
  }
  const faults = problems.map(({ file, line, message }) => `${file}:${line}: ${message}`);
  return { ...all, problems, faults };
}

/** Adds to a copy, so that a plug-in which fails half-way leaves nothing behind. */
async function withPlugin(path: string, earlier: Contributions): Promise<Contributions> {
  const { createJiti } = await import('jiti');
  const loader = createJiti(path, { fsCache: false, moduleCache: false });
  const plugin: unknown = await loader.import(path, { default: true });
  if (typeof plugin !== 'function') throw new Error('its default export must be a function.');

  const [actions, probes] = [new Map(earlier.actions), [...earlier.probes]];
  const api: PluginApi = {
    registerAction(name, handler, options) {
      if (!name || typeof name !== 'string' || typeof handler !== 'function') {
        throw new Error('registerAction takes a name and a function.');
      }
      if (isBuiltIn(name) || actions.has(name)) {
        throw new Error(`there is an action "${name}" already. Choose another name.`);
      }
      if (name.startsWith(RESERVED_PREFIX)) {
        throw new Error(`names that begin "${RESERVED_PREFIX}" are reserved. Choose another name.`);
      }
      const { data, success } = optionsSchema.safeParse(options ?? {});
      if (!success) throw new Error("registerAction's options are {timeout_ms}, above zero.");
      actions.set(name, { handler, file: `plugins/${basename(path)}`, ...data });
    },
    registerProbe(probe) {
      if (probeSchema.safeParse(probe).success) probes.push(probe);
      else throw new Error('registerProbe takes {label, description?, order?, probe(frame)}.');
    },
  };
  await plugin(api);
  return { actions, probes };
}

function problemOf(path: string, error: unknown): Problem {
  const [why = ''] = messageOf(error).split('\n');
  return {
    ...fileProblem(path, 'plug-in', `This plug-in did not load: ${why.trim()}`),
    line: lineOfError(error, basename(path)) ?? 1,
  };
}
