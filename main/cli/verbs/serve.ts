import { PlayproofError } from '../../../core/base/errors.ts';
import { isFile } from '../../../core/base/files.ts';
import { installedPath } from '../../../core/base/installation.ts';
import { untilAborted } from '../../../core/base/waiting.ts';
import { Backend } from '../../../core/commands/connection/backend.ts';
import { DEFAULT_PORT, startServer } from '../../server/server.ts';
import { EXIT } from '../exit-codes.ts';
import type { Invocation } from '../invocation.ts';
import { plain } from '../terminal.ts';

export interface ServeOptions {
  /** The first that is free is used. */
  ports?: number[];
  onListening?: (url: string) => Promise<void>;
}

/** Runs until it is stopped. */
export async function serve(
  { flags, terminal, signal }: Invocation,
  { ports = [DEFAULT_PORT], onListening }: ServeOptions,
): Promise<number> {
  requireBuiltPage();
  const backend = await Backend.open(flags);
  try {
    const server = await startServer(backend, ports);
    const project = backend.workspace.project.root;
    terminal.say(`The workbench for ${plain(project)} is at\n`);
    terminal.say(`  ${terminal.colors.bold(server.url)}\n`);
    terminal.say(`Agents reach it over MCP at ${server.mcpUrl}\nCtrl-C stops it.`);
    terminal.result({ url: server.url, mcp_url: server.mcpUrl, project });

    await onListening?.(server.url);
    await untilAborted(signal).catch(() => server.close());
    return EXIT.stopped;
  } finally {
    await backend.close();
  }
}

export function requireBuiltPage(): void {
  if (isFile(installedPath('dist', 'renderer', 'index.html'))) return;
  const message = `The workbench is not built. Run "npm run setup" in ${installedPath()}.`;
  throw new PlayproofError('invalid-file', message);
}
