import { SYSTEM_PACKAGES } from '../../phone/packages.ts';
import type { Phone } from '../../phone/phone.ts';
import { LAUNCHER } from '../../phone/windows.ts';
import {
  type Command,
  CommandFailure,
  illegalArgument,
  lines,
  serviceException,
  withVerbs,
} from '../command.ts';
import { serviceFlags } from '../flags.ts';
import { install } from './install.ts';

const resolveActivity: Command = (args, { phone, out }) => {
  const flags = serviceFlags('resolve-activity', args, ['--brief'], ['-a', '-c']);
  const isHome = flags.all('-c').includes('android.intent.category.HOME');
  const app = isHome ? LAUNCHER : phone.packages.find(flags.operands[0])?.app;
  if (!app) return out('No activity found\n');
  out('priority=0 preferredOrder=0 match=0x108000 specificIndex=-1 isDefault=false\n');
  out(`${app.packageName}/${app.activity}\n`);
};

const listPackages: Command = (args, { phone, out }) => {
  const flags = serviceFlags('list', args, ['-3']);
  const system = flags.has('-3') ? [] : SYSTEM_PACKAGES;
  const names = [...system, ...phone.packages.apps.map((app) => app.packageName)];
  const matching = names.filter((name) => name.includes(flags.operands[0] ?? ''));
  out(lines(matching.map((name) => `package:${name}`)));
};

const clear: Command = (args, { phone, out }) => {
  const [name = ''] = serviceFlags('clear', args).operands;
  const installed = phone.packages.find(name);
  if (!installed) throw new CommandFailure('Failed');
  phone.processes.stop(name, `stop ${name} due to clear data`);
  phone.packages.clear(installed);
  out('Success\n');
};

const uninstall: Command = (args, { phone, out }) => {
  const [name = ''] = serviceFlags('uninstall', args).operands;
  const installed = phone.packages.find(name);
  if (!installed) throw new CommandFailure('Failure [DELETE_FAILED_INTERNAL_ERROR]');
  phone.processes.stop(name, `stop ${name} due to deletePackageX`);
  phone.packages.uninstall(installed);
  out('Success\n');
};

function permissionVerb(verb: 'grant' | 'revoke'): Command {
  return (args, { phone }) => {
    const [name = '', permission = ''] = serviceFlags(verb, args).operands;
    const installed = phone.packages.find(name);
    if (!installed) throw illegalArgument(verb, `Unknown package: ${name}`);
    if (!installed.app.permissions?.includes(permission)) {
      const problem = `Package ${name} has not requested permission ${permission}`;
      throw serviceException(verb, `java.lang.SecurityException: ${problem}`);
    }
    if (verb === 'grant') installed.granted.add(permission);
    else if (installed.granted.delete(permission))
      phone.processes.stop(name, 'permissions revoked');
  };
}

export const pm = withVerbs({
  clear,
  grant: permissionVerb('grant'),
  install,
  list: withVerbs({ packages: listPackages }),
  'resolve-activity': resolveActivity,
  revoke: permissionVerb('revoke'),
  uninstall,
});

export function dumpPackage({ packages }: Phone, [name]: string[]): string[] {
  const installed = packages.find(name);
  if (!installed) return [`Unable to find package: ${name}`];
  const { app, uid, granted } = installed;
  const { permissions = [] } = app;
  return [
    'Packages:',
    `  Package [${app.packageName}] (7b3e1f2):`,
    `    userId=${uid}`,
    `    codePath=/data/app/${app.packageName}-1`,
    '    primaryCpuAbi=arm64-v8a',
    `    versionCode=${app.versionCode} minSdk=24 targetSdk=33`,
    '    minExtensionVersions=[]',
    `    versionName=${app.versionName}`,
    '    splits=[base]',
    `    flags=[ ${app.isDebuggable ? 'DEBUGGABLE ' : ''}HAS_CODE ALLOW_CLEAR_USER_DATA ]`,
    '    requested permissions:',
    ...permissions.map((permission) => `      ${permission}`),
    '    User 0: ceDataInode=40961 installed=true hidden=false suspended=false',
    '      runtime permissions:',
    ...permissions.map(
      (permission) =>
        `        ${permission}: granted=${granted.has(permission)}, flags=[ USER_SENSITIVE_WHEN_GRANTED|USER_SENSITIVE_WHEN_DENIED]`,
    ),
  ];
}
