import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { installedPath } from '../core/base/installation.ts';
import { judge, median } from './support/figures.ts';

// What the gate, the audit and the reply add to a tool call, beside the SDK's own echo.

const ROUNDS = 20;
const CALLS_A_ROUND = 200;
const TARGET = 2;

interface Connected {
  client: Client;
  stop(): Promise<void>;
}

const project = mkdtempSync(join(tmpdir(), 'playproof-bench-'));
mkdirSync(join(project, 'task_definitions'));
writeFileSync(join(project, 'settings.json'), '{}');
const env = { PLAYPROOF_SETTINGS: join(project, 'settings.json') };
const PLAYPROOF = [installedPath('bin', 'playproof.js'), '--project', project];
const ECHO = [installedPath('bench', 'peers', 'mcp-echo.js')];

async function overStdio(args: string[]): Promise<Connected> {
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));
  return { client, stop: () => client.close() };
}

async function overHttp(args: string[]): Promise<Connected> {
  const server = spawn(process.execPath, args, { env, stdio: ['ignore', 'pipe', 'ignore'] });
  const [said] = (await once(server.stdout, 'data')) as [Buffer];
  const { mcp_url } = JSON.parse(said.toString()) as { mcp_url: string };
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(new StreamableHTTPClientTransport(new URL(mcp_url)));
  async function stop(): Promise<void> {
    await client.close();
    server.kill();
    await once(server, 'exit');
  }
  return { client, stop };
}

async function msOf(
  { client }: Connected,
  request: Parameters<Client['callTool']>[0],
): Promise<number> {
  const startedAt = performance.now();
  for (let call = 0; call < CALLS_A_ROUND; call++) {
    const result = await client.callTool(request);
    if (result.isError) throw new Error(JSON.stringify(result));
  }
  return (performance.now() - startedAt) / CALLS_A_ROUND;
}

async function compare(transport: string, ours: Connected, bare: Connected): Promise<void> {
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    rounds.push({
      echo: await msOf(bare, { name: 'echo', arguments: { text: 'hello' } }),
      tool: await msOf(ours, { name: 'list_tasks', arguments: {} }),
    });
  }
  await Promise.all([ours.stop(), bare.stop()]);
  const echo = median(rounds.map((round) => round.echo));
  const tool = median(rounds.map((round) => round.tool));
  const figures = `list_tasks takes ${tool.toFixed(2)} ms and an echo ${echo.toFixed(2)} ms`;
  judge(
    `${transport}: ${figures}, ${(tool / echo).toFixed(1)}×; target ${TARGET}×`,
    tool <= TARGET * echo,
  );
}

await compare('stdio', await overStdio([...PLAYPROOF, 'mcp']), await overStdio(ECHO));
await compare(
  'HTTP',
  await overHttp([...PLAYPROOF, 'serve', '--port', '0', '--json']),
  await overHttp([...ECHO, '--http']),
);
rmSync(project, { recursive: true });
