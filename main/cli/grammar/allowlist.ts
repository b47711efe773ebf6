import type { Command } from 'commander';
import type { Dispatch } from './dispatch.ts';

export function addAllowlist(program: Command, dispatch: Dispatch): void {
  program
    .command('allowlist')
    .description('list all that can be sent to a device, and the allow-lists in force')
    .action((_flags: unknown, command: Command) =>
      dispatch(command, async (it) => (await import('../verbs/allowlist.ts')).allowlist(it)),
    );
}
