import type { Call } from '../../core/commands/command.ts';
import { Workspace } from '../../core/commands/workspace.ts';
import type { Terminal } from './terminal.ts';
import { showProgress } from './views/progress.ts';

export interface CommonFlags {
  project: string;
  out?: string;
  device?: string;
  trust?: boolean;
  dryRun?: boolean;
}

/** What a verb is handed. It returns the exit code. */
export interface Invocation {
  flags: CommonFlags;
  terminal: Terminal;
  /** Aborts on Ctrl-C. */
  signal: AbortSignal;
  /** The project, where it is open already, as in the shell. */
  workspace?: Workspace;
}

/** Opens the project for the length of `work`. */
export async function inWorkspace<T>(
  { flags, terminal, signal, workspace: shared }: Invocation,
  work: (call: Call) => Promise<T>,
): Promise<T> {
  const { project, out, trust, dryRun } = flags;
  const workspace = shared ?? (await Workspace.open({ project, out, trust, dryRun }));
  try {
    return await work({
      workspace,
      signal,
      report: (progress) => showProgress(terminal, progress),
    });
  } finally {
    if (!shared) await workspace.close();
  }
}
