import { readdir } from 'node:fs/promises';
import { join, relative, resolve } from 'node:path';
import { makeFolder, readText, statOf, writeAtomically } from '../base/files.ts';
import { installedPath } from '../base/installation.ts';
import { isRecipeFile } from '../model/task/parse-task.ts';
import { TASK_VERSION } from '../model/task/task.ts';
import { openProject } from './project.ts';

const FIRST_TASK = `{
  "schema_version": ${TASK_VERSION},
  "description": "Drag a box on the mirror and press Enter to add a step, or press Record and play.",
  "entry": "Start",
  "watchdogs": [{ "type": "blank_screen", "message": "The screen went blank" }],
  "nodes": {
    "Start": {
      "recognition": { "type": "always" },
      "action": { "type": "none" }
    }
  }
}
`;

/** Adds what a folder lacks to be a project, and changes no file. `created` is relative to `root`. */
export async function createProject(
  folder: string,
  { withDemo = false } = {},
): Promise<{ root: string; created: string[] }> {
  const root = resolve(folder);
  makeFolder(root);
  const { tasksFolder, templatesFolder } = await openProject(root);
  makeFolder(tasksFolder);
  makeFolder(templatesFolder);

  const files = new Map([[join(root, '.gitignore'), 'outputs/\n']]);
  const hasTasks = (await readdir(tasksFolder)).some(
    (name) => name.endsWith('.json') || isRecipeFile(name),
  );
  if (!hasTasks) files.set(join(tasksFolder, 'first-task.json'), FIRST_TASK);
  if (!hasTasks && withDemo)
    files.set(
      join(tasksFolder, 'smoke.recipe'),
      await readText(installedPath('assets', 'smoke.recipe')),
    );

  const missing = [...files].filter(([path]) => !statOf(path));
  for (const [path, text] of missing) await writeAtomically(path, text);
  return { root, created: missing.map(([path]) => relative(root, path)) };
}
