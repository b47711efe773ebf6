import { basename } from 'node:path';
import { z } from 'zod';
import { isInside } from '../../base/confine.ts';
import { PlayproofError } from '../../base/errors.ts';
import { isFolder } from '../../base/files.ts';
import { nonEmpty } from '../../model/fields.ts';
import { untrustedFiles } from '../../project/check-trust.ts';
import { createProject } from '../../project/create-project.ts';
import { portablePath } from '../../project/file-names.ts';
import { recentProjects } from '../../project/recent-projects.ts';
import { setTrusted } from '../../project/trust.ts';
import { type Call, defineCommand, type Host } from '../command.ts';
import { typedPath } from './typed-path.ts';

export const projectInfo = defineCommand({
  summary: 'Name the open project, and those opened before it.',
  effect: 'read',
  input: z.strictObject({}),
  output: z.object({
    root: z.string(),
    name: z.string(),
    recent: z.array(z.string()),
    /** The device that the workbench was asked to show first. */
    device: z.string().nullable(),
    /** Whether it has programs that are left out until the user trusts it. */
    awaits_trust: z.boolean(),
    /** Those programs, by their paths from the project where they are in it. */
    untrusted_files: z.array(z.string()),
  }),
  async run(_, { workspace, host }) {
    const { root } = workspace.project;
    const recent = (await recentProjects()).filter((folder) => folder !== root);
    const untrusted = await untrustedFiles(workspace.project, workspace.assets.plugins);
    return {
      root,
      name: basename(root) || root,
      recent,
      device: host?.device ?? null,
      awaits_trust: untrusted.length > 0,
      untrusted_files: untrusted.map((file) =>
        isInside(root, file) ? portablePath(root, file) : file,
      ),
    };
  },
});

export const openProjectCommand = defineCommand({
  summary: 'Show another project in the workbench. This stops any run.',
  effect: 'privileged',
  input: z.strictObject({ folder: nonEmpty }),
  output: z.object({}),
  async run({ folder }, call) {
    const root = typedPath(folder, call.workspace);
    if (!isFolder(root)) {
      throw new PlayproofError('bad-argument', `There is no folder ${root}. Check the path.`);
    }
    await hostOf(call).openProject(root);
    return {};
  },
});

export const initProject = defineCommand({
  summary: 'Make a project with a first task, overwriting nothing, and show it in the workbench.',
  effect: 'privileged',
  input: z.strictObject({ folder: nonEmpty }),
  output: z.object({ root: z.string(), created: z.array(z.string()) }),
  async run({ folder }, { workspace, host }) {
    const made = await createProject(typedPath(folder, workspace));
    await host?.openProject(made.root);
    return made;
  },
});

export const trustProject = defineCommand({
  summary:
    "Let the project's plug-ins and scrcpy server run from now on, or no longer. They are programs.",
  effect: 'privileged',
  input: z.strictObject({ trusted: z.boolean().default(true) }),
  output: z.object({}),
  async run({ trusted }, { workspace }) {
    await setTrusted(workspace.project.root, trusted);
    return {};
  },
});

export const choosePath = defineCommand({
  summary: "Ask for a folder or a file in the system's own dialog. Only the desktop app can.",
  effect: 'read',
  input: z.strictObject({ kind: z.enum(['folder', 'file']) }),
  output: z.object({ path: z.string().nullable() }),
  async run({ kind }, { host }) {
    if (host?.choosePath) return { path: await host.choosePath(kind) };
    throw new PlayproofError('bad-argument', 'Only the desktop app has dialogs. Type the path.');
  },
});

function hostOf({ host }: Call): Host {
  if (host) return host;
  throw new PlayproofError('bad-argument', 'No workbench is open here. Use "playproof open DIR".');
}
