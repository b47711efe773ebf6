// The least that the official SDK can serve: one tool that returns its argument.
// It serves stdio, or with --http it prints its address.
import { createServer } from 'node:http';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { z } from 'zod';

const inputSchema = z.object({ text: z.string() });

function echoServer() {
  const server = new McpServer({ name: 'echo', version: '1' });
  server.registerTool('echo', { inputSchema }, ({ text }) => ({
    content: [{ type: 'text', text }],
  }));
  return server;
}

if (process.argv.includes('--http')) {
  const serve = toNodeHandler(createMcpHandler(echoServer));
  const server = createServer((request, response) => void serve(request, response));
  server.listen(0, '127.0.0.1', () =>
    console.log(JSON.stringify({ mcp_url: `http://127.0.0.1:${server.address().port}/mcp` })),
  );
} else {
  serveStdio(echoServer);
}
