import { dataFolderOf, FIRST_APP_UID, ROOT_UID } from '../../phone/data-files.ts';
import { SYSTEM_PACKAGES } from '../../phone/packages.ts';
import { type Command, CommandFailure, notFound } from '../command.ts';

export const id: Command = (_args, { uid, out }) => {
  if (uid === ROOT_UID) return out('uid=0(root) gid=0(root) groups=0(root) context=u:r:su:s0\n');
  const isApp = uid >= FIRST_APP_UID;
  const user = `${uid}(${isApp ? `u0_a${uid % 10_000}` : 'shell'})`;
  const domain = isApp ? 'runas_app' : 'shell';
  out(`uid=${user} gid=${user} groups=${user},1004(input) context=u:r:${domain}:s0\n`);
};

export const sh: Command = ([flag, script], context) => {
  if (flag !== '-c' || script === undefined) throw new CommandFailure('sh: -c: requires argument');
  return context.spawn.script(script, context);
};

export const runAs: Command = ([packageName, ...argv], context) => {
  if (packageName === undefined || argv.length === 0) {
    throw new CommandFailure(
      'run-as: usage: run-as <package-name> [--user <uid>] <command> [<args>]',
    );
  }
  const refusal = (reason: string): Error =>
    new CommandFailure(`run-as: ${reason}: ${packageName}`);
  if (SYSTEM_PACKAGES.includes(packageName)) throw refusal('package not an application');
  const installed = context.phone.packages.find(packageName);
  if (!installed) throw refusal('unknown package');
  if (!installed.app.isDebuggable) throw refusal('package not debuggable');
  const asApp = { ...context, uid: installed.uid, folder: dataFolderOf(packageName) };
  return context.spawn.program(argv, asApp);
};

/** Magisk's takes `-c COMMAND`. That of Android's debug builds takes a user, then a program. */
export const su: Command = ([first = '', ...rest], context) => {
  const { root } = context.phone.options;
  const asRoot = { ...context, uid: ROOT_UID };
  if (root === 'off') throw notFound('su');
  if (root === 'on' && first === '-c') return context.spawn.script(rest.join(' '), asRoot);
  if (root === 'userdebug' && first === '0') return context.spawn.program(rest, asRoot);
  throw new CommandFailure(root === 'on' ? 'su: no terminal' : `su: invalid uid/gid '${first}'`);
};
