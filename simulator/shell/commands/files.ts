import { readProc } from '../../phone/proc.ts';
import { CommandFailure, lines, type Command } from '../command.ts';
import { parseFlags, type Flags } from '../flags.ts';

function toyboxFlags(name: string, args: string[], switches: string[] = []): Flags {
  const refuse = (flag: string): Error =>
    new CommandFailure(`${name}: Unknown option '${flag.slice(1)}' (see "${name} --help")`);
  return parseFlags(args, { switches, refuse });
}

function missing(name: string, path: string): CommandFailure {
  return new CommandFailure(`${name}: ${path}: No such file or directory`);
}

export const cat: Command = (args, { phone, out, stdin }) => {
  const paths = toyboxFlags('cat', args).operands;
  if (paths.length === 0) out(stdin);
  for (const path of paths) {
    if (path.startsWith('/proc/') && phone.faults.has('no-vitals')) {
      throw new CommandFailure(`cat: ${path}: Permission denied`);
    }
    const content = readProc(phone, path) ?? phone.storage.read(path)?.content;
    if (content === undefined) throw missing('cat', path);
    out(content);
  }
};

export const rm: Command = (args, { phone }) => {
  const flags = toyboxFlags('rm', args, ['-f']);
  for (const path of flags.operands) {
    if (!phone.storage.remove(path) && !flags.has('-f')) throw missing('rm', path);
  }
};

export const ls: Command = (args, { phone: { storage }, out }) => {
  const [path = '/'] = toyboxFlags('ls', args).operands;
  const names = storage.read(path) ? [path] : storage.list(path);
  if (!names) throw missing('ls', path);
  out(lines(names));
};
