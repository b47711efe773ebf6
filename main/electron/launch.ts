import { cp } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { installedPath } from '../../core/base/installation.ts';
import { recentProjects } from '../../core/project/recent-projects.ts';

export const launchSchema = z.object({
  project: z.string().optional(),
  out: z.string().optional(),
  device: z.string().optional(),
  trust: z.boolean().optional(),
});
export type Launch = z.infer<typeof launchSchema>;

const TEXT = { type: 'string' } as const;

/** Our flags, from among Chromium's. */
export function parseLaunch(args: string[]): Launch {
  const options = { project: TEXT, out: TEXT, device: TEXT, trust: { type: 'boolean' } } as const;
  const { values } = parseArgs({ args, options, strict: false });
  const launch = launchSchema.safeParse(values).data ?? {};
  // It may be handed to the first instance, whose working folder is another.
  return launch.project ? { ...launch, project: resolve(launch.project) } : launch;
}

/** Without a project, the last one. The first time, a copy of the demo that the user can edit. */
export async function completeLaunch(
  launch: Launch,
  documentsFolder: string,
): Promise<Launch & { project: string }> {
  const project = launch.project ?? (await recentProjects())[0];
  if (project) return { ...launch, project };

  const demo = join(documentsFolder, 'Playproof demo');
  for (const folder of ['task_definitions', 'assets/templates']) {
    await cp(installedPath(folder), join(demo, folder), { recursive: true, force: false });
  }
  return { device: 'sim', ...launch, project: demo };
}
