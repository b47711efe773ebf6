import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, type McpServer } from '@modelcontextprotocol/server';
import { follow } from '../../core/base/waiting.ts';
import type { Backend } from '../../core/commands/connection/backend.ts';
import { isToken } from '../server/access.ts';
import { createMcpServer, MOST_REQUEST_BYTES } from './mcp-server.ts';

const SESSION_HEADER = 'mcp-session-id';

/** Streamable HTTP, for a request whose Host and Origin have been checked. */
export class McpEndpoint {
  /** Each request has a server of its own, and older clients cancel one with another. */
  readonly #running = new Map<string, AbortController>();
  readonly #serve;

  constructor(
    private readonly backend: Backend,
    private readonly token: string,
  ) {
    const limits = { maxRequestBodySize: MOST_REQUEST_BYTES };
    const handler = createMcpHandler(({ requestInfo }) => this.#serverFor(requestInfo), limits);
    this.#serve = toNodeHandler(handler, limits);
  }

  serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    // It holds no state. It only keeps one client's request ids apart from another's.
    if (!request.headers[SESSION_HEADER]) response.setHeader(SESSION_HEADER, randomUUID());
    return this.#serve(request, response);
  }

  #serverFor(request: Request | undefined): McpServer {
    const offered = /^Bearer +(\S+)$/i.exec(request?.headers.get('authorization') ?? '')?.[1];
    const caller = { via: 'http', isUser: isToken(offered ?? '', this.token) } as const;
    const session = request?.headers.get(SESSION_HEADER) ?? randomUUID();
    const keyOf = (id: unknown): string => JSON.stringify([session, id]);

    const mcp = createMcpServer({
      config: () => this.backend.workspace.project.config,
      call: async ({ id, name, input, signal, report }) => {
        const stop = new AbortController();
        const unfollow = follow(stop, signal);
        this.#running.set(keyOf(id), stop);
        try {
          return await this.backend.call(name, input, { caller, signal: stop.signal, report });
        } finally {
          this.#running.delete(keyOf(id));
          unfollow();
        }
      },
    });
    mcp.server.setNotificationHandler('notifications/cancelled', ({ params }) =>
      this.#running.get(keyOf(params.requestId))?.abort(),
    );
    return mcp;
  }
}
