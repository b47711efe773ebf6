import { type Command, InvalidArgumentError } from 'commander';
import type { ImportFlags } from '../verbs/import.ts';
import type { Dispatch } from './dispatch.ts';

/** The verbs that work on a task's file, and the shell. */
export function addTaskVerbs(program: Command, dispatch: Dispatch): void {
  program
    .command('outline')
    .description("print a task's steps in order")
    .argument('<task>', "a task's name or path")
    .action((task: string, _: unknown, command: Command) =>
      dispatch(command, async (it) => (await import('../verbs/outline.ts')).outline(it, task)),
    );

  program
    .command('renumber')
    .description("write each step's number into a task's file")
    .argument('<task>', "a task's name or path")
    .action((task: string, _: unknown, command: Command) =>
      dispatch(command, async (it) => (await import('../verbs/outline.ts')).renumber(it, task)),
    );

  program
    .command('import')
    .description('make a task of a MaaFramework pipeline')
    .argument('<files...>', "its .json files, or the bundle's folder")
    .option('--entry <node>', 'the first node (default: the first that no other leads to)')
    .option('--images <dir>', 'its images (default: image/ beside pipeline/)')
    .option('--name <task>', "the task's name (default: the entry's)")
    .option('--screen <WxH>', 'what its coordinates refer to (default: 1280x720)', parseSize)
    .option('--overwrite', 'replace a task of that name')
    .action((files: string[], flags: ImportFlags, command: Command) =>
      dispatch(command, async (it) =>
        (await import('../verbs/import.ts')).importFiles(it, files, flags),
      ),
    );

  program
    .command('shell')
    .description('type commands and phrases at a prompt, with history and completion')
    .action((_: unknown, command: Command) =>
      dispatch(command, async (it) => (await import('../shell/shell.ts')).shell(it)),
    );
}

function parseSize(text: string): [number, number] {
  const [, width, height] = /^(\d{2,5})[x×](\d{2,5})$/i.exec(text) ?? [];
  if (width && height) return [Number(width), Number(height)];
  throw new InvalidArgumentError('Give a size such as 720x1280.');
}
