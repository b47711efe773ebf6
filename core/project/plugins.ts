import { basename, join } from 'node:path';
import { z } from 'zod';
import { messageOf } from '../base/errors.ts';
import { abortable } from '../base/waiting.ts';
import type { SceneProbe } from '../vision/scene/probe.ts';
import { filesUnder, type ListedFile } from './folder-listing.ts';
import { isTrusted } from './trust.ts';

/** What a plug-in's default export is called with. It is public. */
export interface PluginApi {
  registerProbe(probe: SceneProbe): void;
}

export interface Registered {
  probes: SceneProbe[];
  /** Why plug-ins did not load, each with its file. */
  faults: string[];
  /** Whether there are some that would run if the user trusted the project. */
  awaitsTrust: boolean;
}

const LOAD_PATIENCE_MS = 20_000;
const MODULE_NAME = /^[^_].*(?<!\.d)\.[cm]?[jt]s$/;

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
    private readonly root: string,
    private readonly isTrustedNow: boolean,
  ) {}

  async files(): Promise<ListedFile[]> {
    const files = await filesUnder(join(this.root, 'plugins'), 0);
    return files.filter(({ path }) => MODULE_NAME.test(basename(path)));
  }

  async load(): Promise<Registered> {
    const files = await this.files();
    if (files.length > 0 && !this.isTrustedNow && !(await isTrusted(this.root))) {
      const fault =
        `The plug-ins in ${join(this.root, 'plugins')} are programs, and run only in a project ` +
        'that you trust. Pass --trust, or trust it under Scenes in the workbench.';
      return { probes: [], faults: [fault], awaitsTrust: true };
    }
    const stamp = JSON.stringify(files);
    if (this.#loaded?.stamp !== stamp) this.#loaded = { stamp, registered: register(files) };
    return this.#loaded.registered;
  }
}

async function register(files: ListedFile[]): Promise<Registered> {
  const registered: Registered = { probes: [], faults: [], awaitsTrust: false };
  for (const { path } of files) {
    try {
      registered.probes.push(
        ...(await abortable(probesOf(path), AbortSignal.timeout(LOAD_PATIENCE_MS))),
      );
    } catch (error) {
      const why = messageOf(error).split('\nRequire stack')[0]?.replace(/\s+/g, ' ').trim();
      registered.faults.push(`The plug-in ${path} did not load: ${why}`);
    }
  }
  return registered;
}

async function probesOf(path: string): Promise<SceneProbe[]> {
  const { createJiti } = await import('jiti');
  const loader = createJiti(path, { fsCache: false, moduleCache: false });
  const plugin: unknown = await loader.import(path, { default: true });
  if (typeof plugin !== 'function') throw new Error('its default export must be a function.');

  const probes: SceneProbe[] = [];
  const api: PluginApi = {
    registerProbe(probe) {
      if (probeSchema.safeParse(probe).success) probes.push(probe);
      else throw new Error('registerProbe takes {label, description?, order?, probe(frame)}.');
    },
  };
  await plugin(api);
  return probes;
}
