import { Writable } from 'node:stream';
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { follow, untilAborted } from '../../core/base/waiting.ts';
import type { Caller } from '../../core/commands/command.ts';
import { callCommand } from '../../core/commands/gate.ts';
import { Runs } from '../../core/commands/runs/runs.ts';
import type { Workspace } from '../../core/commands/workspace.ts';
import { valueAt } from '../../core/model/json-value.ts';
import { WorkbenchFinder } from '../client/workbench-finder.ts';
import { createMcpServer, type ToolRequest } from './mcp-server.ts';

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
    const workbench = staysHere(workspace, input) ? undefined : await workbenches.find();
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
      transport: new StdioServerTransport(process.stdin, reserveStdout()),
      onerror: (error) => console.error(`MCP: ${error.message}`),
    },
  );
  await untilAborted(ended.signal).catch(() => {});
  await server.close();
  await Promise.allSettled(unfinished);
  workbenches.close();
}

/** One stray line would break the connection, so whatever else is written there goes to stderr. */
function reserveStdout(): Writable {
  const { stdout, stderr } = process;
  const write = stdout.write.bind(stdout);
  stdout.write = stderr.write.bind(stderr);
  return new Writable({ write: (bytes: Buffer, _encoding, done) => void write(bytes, done) });
}

/** A run, monitor or recording that began before a workbench opened is known only here. */
function staysHere(workspace: Workspace, input: unknown): boolean {
  const runId = valueAt(input, ['run_id']);
  const isOwnRun = typeof runId === 'string' && workspace.service(Runs).find(runId) !== undefined;
  return isOwnRun || workspace.isBusy;
}
