import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pipeline } from 'node:stream/promises';
import { type WebSocket, WebSocketServer } from 'ws';
import { messageOf, PlayproofError, systemCode } from '../../core/base/errors.ts';
import type { Backend } from '../../core/commands/connection/backend.ts';
import { MAX_MESSAGE_BYTES, MCP_PATH, SOCKET_PATH, WRONG_TOKEN } from '../../core/model/wire.ts';
import type { McpEndpoint } from '../mcp/http.ts';
import {
  holdsToken,
  isLocal,
  isLocalOrSandboxed,
  isToken,
  launchToken,
  tokenCookie,
} from './access.ts';
import { textResponse } from './file-response.ts';
import { linkedFromSuite, openedByRunKey, withRunKey } from './run-key.ts';
import { serveSite } from './site.ts';

const HOST = '127.0.0.1';
export const DEFAULT_PORT = 8930;

const NEEDS_TOKEN = `Open the whole address that "playproof serve" printed, with its token. It changes at each start.
请打开 "playproof serve" 输出的完整地址（含 token）。每次启动后地址都会变化。`;

export interface WorkbenchServer {
  /** With the token. */
  url: string;
  mcpUrl: string;
  close(): void;
}

/** The workbench for a browser on this machine, and MCP for its agents, on the first of `ports` that is free. */
export async function startServer(backend: Backend, ports: number[]): Promise<WorkbenchServer> {
  const token = launchToken();
  // The SDK takes a while to load, and most sessions have no agent.
  let mcp: Promise<McpEndpoint> | undefined;
  const respond = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    const isMcp = request.url?.replace(/\/?(\?.*)?$/s, '') === MCP_PATH;
    if (!isMcp || !isLocal(request)) return write(await answer(request, token, backend), response);
    mcp ??= import('../mcp/http.ts').then((http) => new http.McpEndpoint(backend, token));
    return (await mcp).serve(request, response);
  };
  const server = createServer((request, response) => {
    respond(request, response).catch(() => response.destroy());
  });

  const options = { noServer: true, path: SOCKET_PATH, maxPayload: MAX_MESSAGE_BYTES };
  const sockets = new WebSocketServer(options);
  server.on('upgrade', (request, stream, head) => {
    stream.on('error', () => {});
    if (!isLocal(request)) return void stream.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    sockets.handleUpgrade(request, stream, head, (socket) => {
      socket.on('error', () => {});
      if (holdsToken(request, token)) attach(socket, backend);
      else socket.close(WRONG_TOKEN);
    });
  });

  const port = await listen(server, ports);
  await backend.listenAt({ port, token });
  return {
    url: `http://${HOST}:${port}/?token=${token}`,
    mcpUrl: `http://${HOST}:${port}${MCP_PATH}`,
    close() {
      server.close();
      server.closeAllConnections();
      for (const socket of sockets.clients) socket.terminate();
    },
  };
}

function attach(socket: WebSocket, backend: Backend): void {
  const connection = backend.connect({
    send: (bytes) => socket.send(bytes),
    close: () => socket.close(),
  });
  socket.on('message', (bytes) => connection.receive(bytes));
  socket.on('close', () => void connection.close());
}

async function answer(
  request: IncomingMessage,
  token: string,
  backend: Backend,
): Promise<Response> {
  const url = new URL(request.url ?? '/', `http://${HOST}`);
  const serve = (address: URL): Promise<Response> => {
    const headers = { Range: request.headers.range ?? '' };
    return serveSite(new Request(address, { method: request.method, headers }), backend);
  };
  const opened = openedByRunKey(url.pathname, token);
  if (opened && isLocalOrSandboxed(request)) return serve(new URL(opened, url));
  const linked = await linkedFromSuite(url.pathname, token, backend.workspace.findingsFolder);
  if (linked && isLocalOrSandboxed(request)) return redirect(linked);

  if (!isLocal(request)) return textResponse(403, `Playproof answers only at ${HOST}.`);
  if (isToken(url.searchParams.get('token') ?? '', token)) {
    // The redirect takes the token out of the address bar, and so out of screenshots.
    const headers = { Location: '/', 'Set-Cookie': tokenCookie(request, token) };
    return new Response(null, { status: 303, headers });
  }
  if (!holdsToken(request, token)) return textResponse(401, NEEDS_TOKEN);

  const isPage = request.headers['sec-fetch-mode'] === 'navigate';
  const keyed = isPage && withRunKey(url.pathname, token);
  return keyed ? redirect(keyed) : serve(url);
}

function redirect(path: string): Response {
  return new Response(null, { status: 303, headers: { Location: path } });
}

async function write(reply: Response, response: ServerResponse): Promise<void> {
  response.writeHead(reply.status, Object.fromEntries(reply.headers));
  if (reply.body) await pipeline(reply.body, response);
  else response.end();
}

async function listen(server: Server, [port = 0, ...others]: number[]): Promise<number> {
  try {
    await once(server.listen(port, HOST), 'listening');
    return (server.address() as AddressInfo).port;
  } catch (cause) {
    if (others.length > 0) return listen(server, others);
    const fault =
      systemCode(cause) === 'EADDRINUSE'
        ? 'is in use, perhaps by another Playproof'
        : `cannot be opened (${messageOf(cause)})`;
    const message = `Port ${port} ${fault}. Choose another with --port, or any with --port 0.`;
    throw new PlayproofError('bad-argument', message, { cause });
  }
}
