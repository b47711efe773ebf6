import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { Deeds } from '../../core/agent/deeds.ts';
import { follow, untilAborted } from '../../core/base/waiting.ts';
import type { Caller } from '../../core/commands/command.ts';
import { callCommand } from '../../core/commands/gate.ts';
import { Runs } from '../../core/commands/runs/runs.ts';
import { Seats } from '../../core/commands/tools/seat.ts';
import { setOf, toolNamed } from '../../core/commands/tools/sets.ts';
import { takesDevice } from '../../core/commands/tools/tool.ts';
import type { Workspace } from '../../core/commands/workspace.ts';
import { valueAt } from '../../core/model/json-value.ts';
import { WorkbenchFinder } from '../client/workbench-finder.ts';
import { createMcpServer, type ToolRequest } from './mcp-server.ts';
import { stdioTransport } from './stdio-transport.ts';

/** Serves until the client closes stdin, or `signal` aborts, and its last calls have ended. */
export async function serveOnStdio(
  workspace: Workspace,
  device: string | undefined,
  signal: AbortSignal,
): Promise<void> {
  const caller: Caller = { via: 'stdio', isUser: true, device };
  const workbenches = await WorkbenchFinder.of(workspace);
  const unfinished = new Set<Promise<unknown>>();

  const route = async ({ name, input, ...request }: ToolRequest): Promise<unknown> => {
    const call = { workspace, caller, signal: request.signal, report: request.report };
    const workbench = staysHere(workspace, name, input) ? undefined : await workbenches.find();
    return workbench ? workbench.call(name, input, call) : callCommand(name, input, call);
  };
  const call = (request: ToolRequest): Promise<unknown> => {
    const work = route(request);
    unfinished.add(work);
    return work.finally(() => unfinished.delete(work));
  };

  const ended = new AbortController();
  follow(ended, signal);
  process.stdin.once('end', () => ended.abort()).once('close', () => ended.abort());
  const server = serveStdio(
    () => createMcpServer({ config: () => workspace.project.config, call }),
    {
      transport: stdioTransport(),
      onerror: (error) => console.error(`MCP: ${error.message}`),
    },
  );
  await untilAborted(ended.signal).catch(() => {});
  await server.close();
  await Promise.allSettled(unfinished);
  workbenches.close();
}

/** What began before a workbench opened is known only here, and must not be left behind. */
function staysHere(workspace: Workspace, name: string, input: unknown): boolean {
  const runId = valueAt(input, ['run_id']);
  if (typeof runId === 'string') return workspace.service(Runs).find(runId) !== undefined;
  const tool = toolNamed(name);
  if (!tool || !takesDevice(tool)) return false;

  const { taken, hasSimulator } = workspace.service(Seats);
  // A run makes an agent's earlier actions void in any case.
  const needsDeeds = setOf(name) !== 'running';
  return (
    workspace.isBusy ||
    hasSimulator ||
    (needsDeeds && taken.some((seat) => seat.part(Deeds).recent.length > 0))
  );
}
