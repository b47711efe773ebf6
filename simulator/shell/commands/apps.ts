import type { App } from '../../apps/app.ts';
import { SYSTEM_PIDS } from '../../phone/identity.ts';
import type { Phone } from '../../phone/phone.ts';
import type { LaunchState } from '../../phone/processes.ts';
import { LAUNCHER } from '../../phone/windows.ts';
import { CommandFailure, illegalArgument, lines, withVerbs, type Command } from '../command.ts';
import { parseFlags, type Flags } from '../flags.ts';

const LAUNCH_REPORTS: Record<LaunchState, { state: string; ms: number }> = {
  cold: { state: 'COLD', ms: 412 },
  hot: { state: 'HOT', ms: 86 },
  'already-in-front': { state: 'UNKNOWN (0)', ms: 0 },
};

function serviceFlags(verb: string, args: string[], switches: string[], valued: string[]): Flags {
  const refuse = (flag: string): Error => illegalArgument(verb, `Unknown option: ${flag}`);
  return parseFlags(args, { switches, valued: [...valued, '--user'], refuse });
}

function installed(phone: Phone, packageName: string | undefined): App | undefined {
  return phone.apps.find((app) => app.packageName === packageName);
}

const start: Command = (args, { phone, out }) => {
  const flags = serviceFlags('start', args, ['-W', '-S'], ['-n', '-a', '-c', '-f']);
  const component = flags.last('-n') ?? flags.operands[0] ?? '';
  const [packageName = '', activity] = component.split('/');
  if (!activity) throw illegalArgument('start', `Bad component name: ${component}`);

  const className = activity.startsWith('.') ? packageName + activity : activity;
  const app = installed(phone, packageName);
  out(`Starting: Intent { cmp=${component} }\n`);
  if (!app || className !== packageName + app.activity) {
    throw new CommandFailure(
      `Error type 3\nError: Activity class {${packageName}/${className}} does not exist.`,
    );
  }

  if (flags.has('-S')) phone.processes.stop(packageName, `stop ${packageName} due to start -S`);
  const launch = phone.processes.launch(app);
  if (launch === 'hot') {
    out('Warning: Activity not started, its current task has been brought to the front\n');
  } else if (launch === 'already-in-front') {
    out(
      'Warning: Activity not started, intent has been delivered to currently running top-most instance.\n',
    );
  }
  if (!flags.has('-W')) return;
  const { state, ms } = LAUNCH_REPORTS[launch];
  out(
    lines([
      'Status: ok',
      `LaunchState: ${state}`,
      `Activity: ${packageName}/${app.activity}`,
      `TotalTime: ${ms}`,
      `WaitTime: ${ms + 7}`,
      'Complete',
    ]),
  );
};

const forceStop: Command = (args, { phone }) => {
  const [packageName] = serviceFlags('force-stop', args, [], []).operands;
  if (!packageName) throw illegalArgument('force-stop', 'Argument expected after "force-stop"');
  phone.processes.stop(packageName, `stop ${packageName} due to from pid 9120`);
};

const resolveActivity: Command = (args, { phone, out }) => {
  const flags = serviceFlags('resolve-activity', args, ['--brief'], ['-a', '-c']);
  const isHome = flags.all('-c').includes('android.intent.category.HOME');
  const app = isHome ? LAUNCHER : installed(phone, flags.operands[0]);
  if (!app) return out('No activity found\n');
  out('priority=0 preferredOrder=0 match=0x108000 specificIndex=-1 isDefault=false\n');
  out(`${app.packageName}/${app.activity}\n`);
};

const listPackages: Command = (args, { phone, out }) => {
  const flags = serviceFlags('list', args, ['-3'], []);
  const system = flags.has('-3') ? [] : ['android', 'com.android.systemui', LAUNCHER.packageName];
  const names = [...system, ...phone.apps.map((app) => app.packageName)];
  const matching = names.filter((name) => name.includes(flags.operands[0] ?? ''));
  out(lines(matching.map((name) => `package:${name}`)));
};

export const am = withVerbs({ start, 'start-activity': start, 'force-stop': forceStop });

export const pm = withVerbs({
  'resolve-activity': resolveActivity,
  list: withVerbs({ packages: listPackages }),
});

export const cmd: Command = ([service = '', ...args], context) => {
  if (service === 'package') return pm(args, context);
  if (service === 'activity') return am(args, context);
  throw new CommandFailure(`cmd: Can't find service: ${service}`, 20);
};

/** Only as a way to launch an app. */
export const monkey: Command = (args, { phone, out }) => {
  const flags = parseFlags(args, {
    valued: ['-p', '-c'],
    refuse: (flag) => new CommandFailure(`** Error: Unknown option: ${flag}`, 255),
  });
  const app = installed(phone, flags.last('-p'));
  if (!app) throw new CommandFailure('** No activities found to run, monkey aborted.', 252);
  phone.processes.launch(app);
  out('Events injected: 1\n');
};

export const pidof: Command = (names, { phone, out }) => {
  const pids = names.flatMap(
    (name) => phone.processes.find(name)?.pid ?? SYSTEM_PIDS.get(name) ?? [],
  );
  if (pids.length === 0) return 1;
  out(`${pids.join(' ')}\n`);
  return 0;
};
