import { join, resolve } from 'node:path';
import { staysInside } from '../base/confine.ts';
import { PlayproofError } from '../base/errors.ts';
import { isFile, isFolder } from '../base/files.ts';
import { type Config, configSchema } from '../model/config.ts';
import type { Problem } from '../model/problem.ts';

/** A folder of tasks, templates and settings. */
export interface Project {
  root: string;
  tasksFolder: string;
  templatesFolder: string;
  modelsFolder: string;
  scenesFolder: string;
  /** The defaults where the file has an error. */
  config: Config;
  configProblems: Problem[];
  /** Whether its plug-ins may run in this process, even if the user has not trusted it for good. */
  isTrustedNow: boolean;
  /** Whether names and links that lead out of it are refused, as they are for agents. */
  isConfined?: boolean;
}

/** Throws where a confined project is asked for a file elsewhere, whether or not there is one. */
export function assertWithinReach(project: Project, written: string, path: string): void {
  if (!project.isConfined) return;
  const folders = [project.root, project.templatesFolder];
  if (!written.includes('\0') && folders.some((folder) => staysInside(folder, path))) return;
  const message = `${JSON.stringify(written.slice(0, 200))} leads outside the project.`;
  throw new PlayproofError('refused', `${message} Name a file inside ${project.root}.`);
}

export async function openProject(
  folder: string,
  { trust = false, templates }: { trust?: boolean; templates?: string } = {},
): Promise<Project> {
  const root = resolve(folder);
  if (!isFolder(root)) {
    throw new PlayproofError('bad-argument', `There is no folder ${root}. Check --project.`);
  }

  const { config = configSchema.parse({}), problems } = await loadConfig(join(root, 'config.yaml'));
  const layout = layoutOf(root);
  const templatesFolder = resolve(root, templates ?? config.templates.dir ?? layout.templates);
  const tasksFolder = join(root, layout.tasks);
  const folders = {
    tasksFolder,
    templatesFolder,
    modelsFolder: join(root, layout.models),
    scenesFolder: join(root, 'assets', 'scenes'),
  };
  return { root, ...folders, config, configProblems: problems, isTrustedNow: trust };
}

async function loadConfig(file: string): Promise<{ config?: Config; problems: Problem[] }> {
  if (!isFile(file)) return { problems: [] };
  const { readConfig } = await import('./config-file.ts');
  return readConfig(file);
}

/** Ours, or one of the two that AutoPlayQA projects have. */
function layoutOf(root: string): { tasks: string; templates: string; models: string } {
  const has = (folder: string): boolean => isFolder(join(root, folder));
  if (!has('task_definitions') && has('task/task_definitions')) {
    return { tasks: 'task/task_definitions', templates: 'task/templates', models: 'task/models' };
  }
  const isFlat = !has('assets/templates') && has('templates');
  return {
    tasks: 'task_definitions',
    templates: isFlat ? 'templates' : 'assets/templates',
    models: !has('assets/models') && has('models') ? 'models' : 'assets/models',
  };
}
