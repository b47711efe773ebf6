import type { OutputOf } from '../../core/commands/table.ts';

export type Access = OutputOf<'agent.access'>;
export type Way = 'http' | 'stdio';

/** The JSON that most clients take, as in `.mcp.json`. */
export function settingsFor({ http, stdio }: Access, way: Way, withToken: boolean): string {
  const headers = withToken ? { Authorization: `Bearer ${http?.token}` } : undefined;
  const playproof = way === 'http' && http ? { type: 'http', url: http.url, headers } : stdio;
  return JSON.stringify({ mcpServers: { playproof } }, null, 2);
}
