import type { Command } from 'commander';
import type { RecordFlags } from '../verbs/record.ts';
import type { Dispatch } from './dispatch.ts';

export function addRecordingVerbs(program: Command, dispatch: Dispatch): void {
  program
    .command('record')
    .description('record touches on the phone itself until Ctrl-C, and make a task of them')
    .argument('[task]', "the task's name (default: the recording's date and time)")
    .option('--replay', 'also save it as a replay, on which tasks can be tested with no phone')
    .option('--from <dir>', "use an earlier recording's folder, and no phone")
    .option('--overwrite', 'replace a task of that name')
    .action((task: string | undefined, flags: RecordFlags, command: Command) =>
      dispatch(command, async (it) => (await import('../verbs/record.ts')).record(it, task, flags)),
    );
}
