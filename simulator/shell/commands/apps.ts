import type { App } from '../../apps/app.ts';
import { SYSTEM_PIDS } from '../../phone/identity.ts';
import type { Phone } from '../../phone/phone.ts';
import type { LaunchState } from '../../phone/processes.ts';
import { CommandFailure, illegalArgument, lines, withVerbs, type Command } from '../command.ts';
import { parseFlags, serviceFlags } from '../flags.ts';
import { type IntentArguments, parseIntent, showIntent } from './intents.ts';
import { pm } from './packages.ts';

const LAUNCH_REPORTS: Record<LaunchState, { state: string; ms: number }> = {
  cold: { state: 'COLD', ms: 412 },
  hot: { state: 'HOT', ms: 86 },
  'already-in-front': { state: 'UNKNOWN (0)', ms: 0 },
};

/** The app whose activity an intent names, or whose filters it passes. */
function resolve({ packages }: Phone, intent: IntentArguments): App {
  if (intent.component !== undefined) {
    const [packageName = '', activity = ''] = intent.component.split('/');
    const className = activity.startsWith('.') ? packageName + activity : activity;
    const app = packages.find(packageName)?.app;
    if (app && className === packageName + app.activity) return app;
    throw new CommandFailure(
      `Error type 3\nError: Activity class {${packageName}/${className}} does not exist.`,
    );
  }
  const opensLink = ({ packageName, linkScheme }: App): boolean =>
    packageName === (intent.packageName ?? packageName) &&
    intent.action === 'android.intent.action.VIEW' &&
    linkScheme !== undefined &&
    linkScheme === intent.data?.split(':')[0];
  const app = packages.apps.find(opensLink);
  if (app) return app;
  const shown = showIntent(intent, '0x10000000');
  throw new CommandFailure(`Error: Activity not started, unable to resolve ${shown}`);
}

const start: Command = (args, { phone, out }) => {
  const intent = parseIntent('start', args, ['-W', '-S']);
  out(`Starting: ${showIntent(intent)}\n`);
  const app = resolve(phone, intent);
  const { packageName } = app;

  if (intent.switches.includes('-S')) {
    phone.processes.stop(packageName, `stop ${packageName} due to start -S`);
  }
  const launch = phone.processes.launch(app);
  if (intent.data !== undefined || intent.extras.length > 0) deliver(phone, packageName, intent);
  if (launch === 'hot') {
    out('Warning: Activity not started, its current task has been brought to the front\n');
  } else if (launch === 'already-in-front') {
    out(
      'Warning: Activity not started, intent has been delivered to currently running top-most instance.\n',
    );
  }
  if (!intent.switches.includes('-W')) return;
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

/** Android does not tell whether anything received it. */
const broadcast: Command = (args, { phone, out }) => {
  const intent = parseIntent('broadcast', args, []);
  out(`Broadcasting: ${showIntent(intent, '0x400000')}\n`);
  deliver(phone, intent.packageName ?? '', intent);
  out('Broadcast completed: result=0\n');
};

function deliver({ processes }: Phone, packageName: string, intent: IntentArguments): void {
  const process = processes.find(packageName);
  if (!process?.frozen) process?.surface.receive?.(intent);
}

const forceStop: Command = (args, { phone }) => {
  const [packageName] = serviceFlags('force-stop', args).operands;
  if (!packageName) throw illegalArgument('force-stop', 'Argument expected after "force-stop"');
  phone.processes.stop(packageName, `stop ${packageName} due to from pid 9120`);
};

export const am = withVerbs({ broadcast, start, 'start-activity': start, 'force-stop': forceStop });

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
  const app = phone.packages.find(flags.last('-p'))?.app;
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
