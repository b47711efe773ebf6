import { join, resolve } from 'node:path';
import { fileProblem, type Problem } from '../model/problem.ts';
import type { Plugins } from './plugins.ts';
import type { Project } from './project.ts';
import { HOW_TO_TRUST, mayRunPrograms } from './trust.ts';

/** The files that would run if the project were trusted. None once it is. */
export async function untrustedFiles(project: Project, plugins: Plugins): Promise<string[]> {
  const server = project.config.capture.scrcpy.server_jar;
  const files = (await plugins.files()).map(({ path }) => path);
  if (server) files.push(resolve(project.root, server));
  return files.length === 0 || (await mayRunPrograms(project)) ? [] : files;
}

/** A warning for each program of the project that is left out, because it is not trusted. */
export async function checkTrust(project: Project, plugins: Plugins): Promise<Problem[]> {
  const [plugin] = await plugins.files();
  const hasServer = Boolean(project.config.capture.scrcpy.server_jar);
  if ((!plugin && !hasServer) || (await mayRunPrograms(project))) return [];

  const warning = (file: string, subject: string): Problem => ({
    ...fileProblem(file, 'untrusted', `${subject} ${HOW_TO_TRUST}`),
    severity: 'warning',
  });
  const config = join(project.root, 'config.yaml');
  return [
    ...(plugin ? [warning(plugin.path, 'Plug-ins are left out.')] : []),
    ...(hasServer ? [warning(config, 'Its "server_jar" is left out.')] : []),
  ];
}
