import { posix } from 'node:path';
import { FileError } from '../../phone/data-files.ts';
import { CommandFailure, type Context } from '../command.ts';
import { type Flags, parseFlags } from '../flags.ts';

// What the commands that work on files have in common.

export function toyboxFlags(
  name: string,
  args: string[],
  switches: string[] = [],
  valued: string[] = [],
): Flags {
  const refuse = (flag: string): Error =>
    new CommandFailure(`${name}: Unknown option '${flag.slice(1)}' (see "${name} --help")`);
  return parseFlags(args, { switches, valued, refuse });
}

export function absolute(written: string, { folder }: Pick<Context, 'folder'>): string {
  return posix.resolve(folder, written).replace(/^\/data\/user\/0\//, '/data/data/');
}

/** Complains of each path that fails, and carries on with the next. Returns the exit status. */
export function forEachPath(
  name: string,
  paths: string[],
  context: Context,
  work: (path: string, written: string) => void,
): number {
  let status = 0;
  for (const written of paths) {
    try {
      work(absolute(written, context), written);
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      context.err(`${name}: ${written}: ${error.message}\n`);
      status = 1;
    }
  }
  return status;
}
