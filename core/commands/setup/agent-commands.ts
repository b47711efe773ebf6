import { z } from 'zod';
import { installedPath } from '../../base/installation.ts';
import { untilAborted } from '../../base/waiting.ts';
import { TOOL_SET_NAMES } from '../../model/config.ts';
import { defineCommand, defineWatch } from '../command.ts';
import { defaultOutFolder } from '../workspace.ts';
import { AgentActivity, type AgentCall } from '../tools/activity.ts';
import { TOOL_SETS } from '../tools/sets.ts';

export const describeAgentAccess = defineCommand({
  summary: "Tell how an agent's client reaches this project, and which tools it is offered.",
  effect: 'read',
  input: z.strictObject({}),
  output: z.object({
    /** Null outside a workbench. */
    http: z.object({ url: z.string(), token: z.string() }).nullable(),
    stdio: z.object({
      command: z.string(),
      args: z.array(z.string()),
      env: z.record(z.string(), z.string()).optional(),
    }),
    sets: z.array(z.object({ name: z.string(), enabled: z.boolean(), tools: z.array(z.string()) })),
    audit_folder: z.string(),
  }),
  async run(_, { workspace: { project, outFolder, audit }, host }) {
    const args = [installedPath('bin', 'playproof.js'), 'mcp', '--project', project.root];
    if (outFolder !== defaultOutFolder(project)) args.push('--out', outFolder);
    // The desktop app's own program is the only Node that its user is sure to have.
    const env = process.versions.electron ? { ELECTRON_RUN_AS_NODE: '1' } : undefined;
    return {
      http: host?.endpoint?.() ?? null,
      stdio: { command: process.execPath, args, env },
      sets: TOOL_SET_NAMES.map((name) => ({
        name,
        enabled: !project.config.mcp.disabled_sets.includes(name),
        tools: Object.keys(TOOL_SETS[name]),
      })),
      audit_folder: audit.folder,
    };
  },
});

export const watchAgents = defineWatch({
  summary: "Follow agents' calls: the last ones at once, and then each as it begins and ends.",
  input: z.strictObject({}),
  async watch(
    _,
    { workspace, signal },
    send: (update: { calls: AgentCall[]; isPast: boolean }) => void,
  ) {
    const { recent, updates } = workspace.service(AgentActivity);
    send({ calls: recent, isPast: true });
    await untilAborted(signal).finally(
      updates.add((call) => send({ calls: [call], isPast: false })),
    );
  },
});
