import { posix } from 'node:path';
import { type DataNode, FileError, ROOT_UID } from '../../phone/data-files.ts';
import { type Command, CommandFailure, lines } from '../command.ts';
import { absolute, forEachPath, toyboxFlags } from './toybox.ts';

// These see only the apps' folders.

const MODES = { file: 0o100_600, folder: 0o40_700, link: 0o120_777 };
const FOLDER_BYTES = 3452;

export const stat: Command = (args, context) => {
  const flags = toyboxFlags('stat', args, [], ['-c']);
  const format = flags.last('-c');
  if (format === undefined) throw new CommandFailure('stat: Needs -c');
  return forEachPath('stat', flags.operands, context, (path, written) => {
    const { kind, content, modified, uid, label } = context.phone.data.get(path, context.uid);
    const fields: Record<string, string | number> = {
      f: MODES[kind].toString(16),
      s: kind === 'folder' ? FOLDER_BYTES : content.length,
      Y: modified,
      u: uid,
      g: uid,
      C: label,
      n: written,
    };
    context.out(`${format.replace(/%(.)/g, (_, field: string) => String(fields[field] ?? '?'))}\n`);
  });
};

/** `find PATH [-mindepth N] [-maxdepth N] [-exec PROGRAM… {} +]` */
export const find: Command = async (args, context) => {
  const execAt = args.includes('-exec') ? args.indexOf('-exec') : args.length;
  const flags = toyboxFlags('find', args.slice(0, execAt), [], ['-mindepth', '-maxdepth']);
  const [least, most] = [flags.last('-mindepth') ?? 0, flags.last('-maxdepth') ?? Infinity];
  const found: string[] = [];
  const status = forEachPath('find', flags.operands, context, (start, written) => {
    for (const [path] of context.phone.data.tree(start, context.uid)) {
      const below = path.slice(start.length);
      const depth = below.split('/').length - 1;
      if (depth >= Number(least) && depth <= Number(most)) found.push(written + below);
    }
  });

  if (execAt === args.length) context.out(lines(found));
  else if (args.slice(-2).join(' ') !== '{} +') throw new CommandFailure('find: -exec without +');
  else if (found.length > 0) {
    const program = [...args.slice(execAt + 1, -2), ...found];
    return (await context.spawn.program(program, context)) || status;
  }
  return status;
};

export const mkdir: Command = (args, context) => {
  const { phone, uid } = context;
  const flags = toyboxFlags('mkdir', args, ['-p']);
  return forEachPath('mkdir', flags.operands, context, (path) => {
    if (!flags.has('-p')) {
      phone.data.get(posix.dirname(path), uid);
      if (phone.data.find(path, uid)) throw new FileError('File exists');
    }
    phone.data.makeFolders(path, uid);
  });
};

export const mv: Command = (args, context) => {
  const { phone, uid } = context;
  const sources = toyboxFlags('mv', args, ['-f']).operands;
  const target = absolute(sources.pop() ?? '', context);
  if (sources.length === 0) throw new CommandFailure('mv: Need 2 arguments (see "mv --help")');
  return forEachPath('mv', sources, context, (path) => {
    const isInto = phone.data.find(target, uid)?.kind === 'folder';
    if (!isInto && sources.length > 1) throw new FileError('Not a directory');
    phone.data.rename(path, isInto ? posix.join(target, posix.basename(path)) : target, uid);
  });
};

/** Only as `NAME -hR VALUE PATH…`, and only for root. */
function changing(name: string, change: (node: DataNode, value: string) => void): Command {
  return (args, context) => {
    const flags = toyboxFlags(name, args, ['-hR']);
    const [value = '', ...paths] = flags.operands;
    if (!flags.has('-hR')) throw new CommandFailure(`${name}: Needs -hR`);
    return forEachPath(name, paths, context, (path) => {
      if (context.uid !== ROOT_UID) throw new FileError('Operation not permitted');
      for (const [, node] of context.phone.data.tree(path, ROOT_UID)) change(node, value);
    });
  };
}

export const chown = changing('chown', (node, owner) => (node.uid = Number.parseInt(owner)));
export const chcon = changing('chcon', (node, label) => (node.label = label));
