import type { Command } from 'commander';
import type { RepairFlags } from '../verbs/repair.ts';
import type { Dispatch } from './dispatch.ts';
import { collect } from './run-options.ts';

/** The verbs that keep a task alive after the game has changed. */
export function addRepairVerbs(program: Command, dispatch: Dispatch): void {
  program
    .command('repair')
    .description("explain the last run's miss, and propose repairs that are proven on past frames")
    .argument('<task>', "a task's name or path")
    .option('--node <name>', 'the node (default: the one that the run failed on)')
    .option('--run <id>', "a run's id or folder (default: the task's last)")
    .option('--apply <kind>', 'save that one of the repairs')
    .action((task: string, flags: RepairFlags, command: Command) =>
      dispatch(command, async (it) => (await import('../verbs/repair.ts')).repair(it, task, flags)),
    );

  program
    .command('retest')
    .description('try each node on the frames of past runs, without a device')
    .argument('[task]', "a task's name or path (default: all)")
    .action((task: string | undefined, _: unknown, command: Command) =>
      dispatch(command, async (it) => (await import('../verbs/retest.ts')).retest(it, task)),
    );

  program
    .command('match')
    .description("list the nodes of a task that match the device's screen")
    .argument('<task>', "a task's name or path")
    .option('--param <name=value>', 'set a parameter of the task; may repeat', collect)
    .action((task: string, flags: { param?: string[] }, command: Command) =>
      dispatch(command, async (it) => (await import('../verbs/repair.ts')).match(it, task, flags)),
    );
}
