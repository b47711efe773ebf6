import { posix } from 'node:path';
import { FileError, FIRST_APP_UID, isDataPath } from '../../phone/data-files.ts';
import { readProc } from '../../phone/proc.ts';
import { type Command, CommandFailure, type Context, lines } from '../command.ts';
import { forEachPath, toyboxFlags } from './toybox.ts';

const MISSING = 'No such file or directory';

function contentOf(path: string, { phone, uid }: Context): Buffer | string {
  if (isDataPath(path)) {
    const { kind, content } = phone.data.get(path, uid);
    if (kind === 'file') return content;
    throw new FileError('Is a directory');
  }
  const isWithheld = path.startsWith('/proc/') && phone.faults.has('no-vitals');
  if (isWithheld || uid >= FIRST_APP_UID) throw new FileError('Permission denied');
  const content = readProc(phone, path) ?? phone.storage.read(path)?.content;
  if (content === undefined) throw new FileError(MISSING);
  return content;
}

export const cat: Command = (args, context) => {
  const paths = toyboxFlags('cat', args).operands;
  if (paths.length === 0) context.out(context.stdin);
  return forEachPath('cat', paths, context, (path) => context.out(contentOf(path, context)));
};

/** Only by bytes. */
export const head: Command = (args, context) => {
  const flags = toyboxFlags('head', args, [], ['-c']);
  const count = flags.last('-c') ?? '';
  if (!/^\d+$/.test(count)) throw new CommandFailure(`head: not integer: ${count}`);
  return forEachPath('head', flags.operands, context, (path) =>
    context.out(Buffer.from(contentOf(path, context)).subarray(0, Number(count))),
  );
};

export const rm: Command = (args, context) => {
  const { phone, uid } = context;
  const flags = toyboxFlags('rm', args, ['-f', '-r', '-rf']);
  const has = (flag: string): boolean => flags.has(flag) || flags.has('-rf');
  return forEachPath('rm', flags.operands, context, (path) => {
    const node = phone.data.find(path, uid);
    if (node?.kind === 'folder' && !has('-r')) throw new FileError('Is a directory');
    if (node) phone.data.remove(path, uid);
    else if (!phone.storage.remove(path) && !has('-f')) throw new FileError(MISSING);
  });
};

export const ls: Command = (args, context) => {
  const [folder = '.'] = toyboxFlags('ls', args).operands;
  return forEachPath('ls', [folder], context, (path, written) =>
    context.out(lines(namesIn(path, context) ?? [written])),
  );
};

/** Undefined for a file. */
function namesIn(path: string, { phone: { data, storage }, uid }: Context): string[] | undefined {
  if (isDataPath(path)) {
    if (data.get(path, uid).kind !== 'folder') return undefined;
    const inside = data.tree(path, uid).filter(([each]) => posix.dirname(each) === path);
    return inside.map(([each]) => posix.basename(each)).filter((name) => !name.startsWith('.'));
  }
  const names = storage.list(path);
  if (!names && !storage.read(path)) throw new FileError(MISSING);
  return names;
}
