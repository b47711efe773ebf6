import { randomBytes } from 'node:crypto';
import { shapes, type ShellCommand } from './command-shapes.ts';
import { PUSHED_FILES } from './slots.ts';

/** A name that no other app can guess, since each may read the folder's files. */
export function freshRemoteName(kind: 'apk' | 'archive'): string {
  return PUSHED_FILES[kind].replace(/#+/, randomBytes(8).toString('hex'));
}

/** What `Shell.withPushed` sends around some commands, for a dry run. */
export function linesWithPush(what: string, remote: string, commands: ShellCommand[]): string[] {
  const lines = [...commands, shapes.removePushed(remote)].map(({ line }) => line);
  return [`push ${what} to ${remote}`, ...lines];
}
