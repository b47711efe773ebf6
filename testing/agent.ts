import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { onTestFinished } from 'vitest';
import { installedPath } from '../core/base/installation.ts';
import { type CliOptions, isolatedEnvironment } from './cli.ts';
import { withoutUnset } from './environment.ts';

type RequestOptions = Parameters<Client['callTool']>[1];

export interface AgentOptions {
  /** The protocol of 2025, which has a handshake, or else the newest. */
  isLegacy?: boolean;
}

/** The official MCP client. */
export class Agent {
  readonly client: Client;

  constructor({ isLegacy = false }: AgentOptions) {
    const versionNegotiation = { mode: isLegacy ? 'legacy' : 'auto' } as const;
    this.client = new Client({ name: 'test', version: '1' }, { versionNegotiation });
    onTestFinished(() => this.client.close());
  }

  /** The reply's JSON. It throws on a tool error. */
  async call(name: string, input: object = {}, options?: RequestOptions): Promise<unknown> {
    const { isError, content } = await this.raw(name, input, options);
    const text = content.find((each) => each.type === 'text')?.text ?? '';
    if (isError) throw new Error(text);
    return JSON.parse(text);
  }

  raw(name: string, input: object = {}, options?: RequestOptions): ReturnType<Client['callTool']> {
    return this.client.callTool({ name, arguments: { ...input } }, options);
  }
}

/** Starts the real `playproof mcp` in isolation. */
export async function stdioAgent(
  args: string[],
  options: AgentOptions & CliOptions = {},
): Promise<Agent> {
  const agent = new Agent({ isLegacy: true, ...options });
  await agent.client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [installedPath('bin', 'playproof.js'), 'mcp', ...args],
      env: withoutUnset(isolatedEnvironment(options)),
    }),
  );
  return agent;
}

/** `address` is the workbench's, with its token. */
export async function httpAgent(
  address: string,
  options: AgentOptions & { hasToken?: boolean } = {},
): Promise<Agent> {
  const token = new URL(address).searchParams.get('token');
  const headers = options.hasToken ? { Authorization: `Bearer ${token}` } : undefined;
  const agent = new Agent(options);
  await agent.client.connect(
    new StreamableHTTPClientTransport(new URL('/mcp', address), { requestInit: { headers } }),
  );
  return agent;
}
