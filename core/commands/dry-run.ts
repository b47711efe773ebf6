import { PlayproofError } from '../base/errors.ts';
import type { Call, Command } from './command.ts';

/**
 * A dry run ends a call by throwing its plan, since it has none of the output that the caller's
 * types promise. Hosts show it as a success.
 */
export async function planOf(
  name: string,
  command: Command,
  input: unknown,
  call: Call,
): Promise<PlayproofError> {
  return planned(name, (await command.plan?.(input, call)) ?? [command.summary]);
}

export function planned(name: string, plan: string[]): PlayproofError {
  const lines = [
    `Dry run: nothing was changed. ${name} would:`,
    ...plan.map((line) => `  ${line}`),
  ];
  const details = { dry_run: true, command: name, plan };
  return new PlayproofError('dry-run', lines.join('\n'), { details });
}
