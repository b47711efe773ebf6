import { posix } from 'node:path';
import type { TarEntry } from 'modern-tar';
import { FileError } from '../../phone/data-files.ts';
import { type Command, CommandFailure, type Context } from '../command.ts';
import { absolute, forEachPath, toyboxFlags } from './toybox.ts';

const TYPES = { file: 'file', folder: 'directory', link: 'symlink' } as const;

/** `tar -cf - [-C FOLDER] NAME…` and `tar -xf - [-C FOLDER]`, in the apps' folders. */
export const tar: Command = (args, context) => {
  const flags = toyboxFlags('tar', args, [], ['-cf', '-xf', '-C']);
  const inFolder = { ...context, folder: absolute(flags.last('-C') ?? '.', context) };
  if (flags.last('-cf') === '-') return pack(flags.operands, inFolder);
  if (flags.last('-xf') === '-') return unpack(inFolder);
  throw new CommandFailure('tar: Needs -txc (see "tar --help")');
};

async function pack(names: string[], context: Context): Promise<number> {
  if (names.length === 0) throw new CommandFailure('tar: empty archive');
  const entries: TarEntry[] = [];
  const status = forEachPath('tar', names, context, (start, written) => {
    for (const [path, { kind, content, uid }] of context.phone.data.tree(start, context.uid)) {
      const name = written + path.slice(start.length) + (kind === 'folder' ? '/' : '');
      const body = kind === 'file' ? content : undefined;
      const linkname = kind === 'link' ? content.toString() : undefined;
      const size = body?.length ?? 0;
      entries.push({ header: { name, type: TYPES[kind], size, linkname, uid, gid: uid }, body });
    }
  });
  const { packTar } = await import('modern-tar');
  context.out(Buffer.from(await packTar(entries)));
  return status;
}

async function unpack(context: Context): Promise<number> {
  const { phone, uid, folder, stdin } = context;
  const { unpackTar } = await import('modern-tar');
  const entries = await unpackTar(stdin, { strict: true }).catch(() => []);
  if (entries.length === 0 && stdin.some(Boolean)) throw new CommandFailure('tar: Not tar');

  const statuses = entries.map(({ header, data = new Uint8Array() }) =>
    forEachPath('tar', [header.name], context, (path) => {
      if (!`${path}/`.startsWith(`${folder}/`)) throw new FileError(`not under '${folder}'`);
      if (header.type === 'directory') return phone.data.makeFolders(path, uid);
      if (phone.faults.has('storage-full')) throw new FileError('No space left on device');
      phone.data.makeFolders(posix.dirname(path), uid);
      if (header.type !== 'symlink') phone.data.create(path, 'file', Buffer.from(data), uid);
      else phone.data.create(path, 'link', Buffer.from(header.linkname ?? ''), uid);
    }),
  );
  return statuses.includes(1) ? 1 : 0;
}
