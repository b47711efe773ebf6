import { basename } from 'node:path';
import { z } from 'zod';
import { recentProjects } from '../../project/recent-projects.ts';
import { defineCommand } from '../command.ts';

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
  }),
  async run(_, { workspace, host }) {
    const { root } = workspace.project;
    const recent = (await recentProjects()).filter((folder) => folder !== root);
    return { root, name: basename(root) || root, recent, device: host?.device ?? null };
  },
});
