import { McpServer, type ServerContext } from '@modelcontextprotocol/server';
import { LIMITS, MEGABYTE } from '../../core/base/limits.ts';
import type { Call, Progress } from '../../core/commands/command.ts';
import type { Config } from '../../core/model/config.ts';
import manifest from '../../package.json' with { type: 'json' };
import { ProgressStream } from './progress.ts';
import { getPrompt, INSTRUCTIONS, listPrompts } from './prompts.ts';
import { Reply } from './reply.ts';
import { toolsOffered } from './tool-list.ts';

/** Enough for the largest task that a tool takes. */
export const MOST_REQUEST_BYTES = LIMITS.mcpRequestMegabytes * MEGABYTE;

export interface ToolRequest extends Pick<Call, 'signal' | 'report'> {
  id: ServerContext['mcpReq']['id'];
  name: string;
  input: unknown;
}

/** Where a transport's calls go. */
export interface ToolHost {
  config(): Config;
  call(request: ToolRequest): Promise<unknown>;
}

/**
 * The tools are not registered with the SDK, which would validate their arguments itself: a call
 * that it refused would never reach the gate, or the audit.
 */
export function createMcpServer(host: ToolHost): McpServer {
  const mcp = new McpServer(
    { name: manifest.name, title: 'Playproof', version: manifest.version },
    { instructions: INSTRUCTIONS },
  );
  const { server } = mcp;
  server.registerCapabilities({ tools: {}, prompts: {} });
  server.setRequestHandler('prompts/list', () => ({ prompts: listPrompts() }));
  server.setRequestHandler('prompts/get', ({ params }) => getPrompt(params.name, params.arguments));
  server.setRequestHandler('tools/list', () => ({ tools: toolsOffered(host.config()) }));

  server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
    const { name, arguments: input = {} } = params;
    const reply = new Reply(name);
    const stream = new ProgressStream(mcpReq);
    const report = (progress: Progress): void => {
      reply.note(progress);
      stream.note(progress);
    };
    try {
      const { id, signal } = mcpReq;
      return reply.success(await host.call({ id, name, input, signal, report }));
    } catch (error) {
      return reply.failure(error);
    } finally {
      stream.close();
    }
  });
  return mcp;
}
