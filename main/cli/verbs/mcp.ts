import { Housekeeping } from '../../../core/commands/upkeep/housekeeping.ts';
import { serveOnStdio } from '../../mcp/stdio.ts';
import { EXIT } from '../exit-codes.ts';
import { inWorkspace, type Invocation } from '../invocation.ts';

const AT_A_TERMINAL = `Serving MCP on stdin and stdout. An agent's client starts this command itself:
see docs/agents.md. Ctrl-C stops it.`;

export async function mcp(invocation: Invocation): Promise<number> {
  const { flags, terminal, signal } = invocation;
  await inWorkspace(invocation, ({ workspace }) => {
    if (process.stdin.isTTY) terminal.warn(AT_A_TERMINAL);
    void workspace.service(Housekeeping).begin();
    return serveOnStdio(workspace, flags.device, signal);
  });
  return signal.aborted ? EXIT.stopped : EXIT.ok;
}
