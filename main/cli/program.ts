import { Argument, Command, InvalidArgumentError, Option } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { addAllowlist } from './grammar/allowlist.ts';
import type { Dispatch } from './grammar/dispatch.ts';
import { addExplore } from './grammar/explore.ts';
import { parseCount } from './grammar/number-options.ts';
import { addRecipeVerbs } from './grammar/recipe.ts';
import { addRecordingVerbs } from './grammar/recording.ts';
import { addRepairVerbs } from './grammar/repair.ts';
import { collect, failOn } from './grammar/run-options.ts';
import { addSuiteVerbs } from './grammar/suite.ts';
import { addTaskVerbs } from './grammar/task.ts';
import { addTrain } from './grammar/train.ts';
import { addWireless } from './grammar/wireless.ts';
import type { FindingsFlags } from './verbs/findings.ts';
import type { MonitorFlags } from './verbs/monitor.ts';
import type { RunFlags } from './verbs/run.ts';
import type { RunsFlags } from './verbs/runs.ts';

const EPILOGUE = `
No phone? Try: playproof run smoke --device sim:bugs=network-error

Exit codes: 0 passed, 1 failed, 2 bad arguments or file, 3 no usable device,
4 waiting for an agent, 130 stopped.`;

/** The command line's grammar. Each verb loads only when it is chosen, so that help is instant. */
export function createProgram(dispatch: Dispatch): Command {
  const program = new Command('playproof')
    .description(manifest.description)
    .version(manifest.version)
    .option('--project <dir>', 'the project folder', '.')
    .option('--out <dir>', "where results are written (default: the project's outputs/)")
    .option('--device <serial>', 'a serial, or sim[:OPTIONS] for a simulated phone')
    .option('--trust', "run the project's plug-ins, which are programs")
    .option('--dry-run', 'tell what would be done, and change nothing')
    .option('--json', 'print one JSON value on stdout, and all else on stderr')
    .helpCommand(true)
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => {} })
    .addHelpText('after', EPILOGUE)
    .exitOverride();

  program
    .command('open', { isDefault: true })
    .description('open the workbench: in a window where it can, else in a browser (the default)')
    .argument('[dir]', 'the project folder (default: --project)')
    .allowExcessArguments()
    .action((_dir: unknown, _flags: unknown, command: Command) => {
      const verbs = program.commands.map((each) => each.name());
      return dispatch(command, async (it) =>
        (await import('./verbs/open.ts')).open(it, command.args, verbs),
      );
    });

  program
    .command('init')
    .description('make a new project, with a first task and the demo')
    .argument('[dir]', 'its folder, which need not exist (default: --project)')
    .option('--bare', "leave out the demo game's recipe")
    .action((dir: string | undefined, flags: { bare?: boolean }, command: Command) =>
      dispatch(command, async (it) => (await import('./verbs/init.ts')).init(it, flags, dir)),
    );

  program
    .command('serve')
    .description('serve the workbench to a browser, and print its address')
    .option('--port <n>', 'the port to listen on, or 0 for any free one (default: 8930)', parsePort)
    .action(({ port }: { port?: number }, command: Command) => {
      const ports = port === undefined ? undefined : [port];
      return dispatch(command, async (it) =>
        (await import('./verbs/serve.ts')).serve(it, { ports }),
      );
    });

  program
    .command('mcp')
    .description('serve MCP on stdin and stdout, for an AI agent')
    .action((_: unknown, command: Command) =>
      dispatch(command, async (it) => (await import('./verbs/mcp.ts')).mcp(it)),
    );

  program
    .command('run')
    .description('play a task, and report what it finds')
    .argument('<task>', "a task's name or path")
    .option('--param <name=value>', 'set a parameter of the task; may repeat', collect)
    .option('--start-after <node>', 'resume after this node, as after a hand-off')
    .option('--start-at <node>', 'begin at this node')
    .option('--only <node>', 'play just this node')
    .option('--break <node>', 'pause at this node, and ask what to do; may repeat', collect)
    .option('--export <dir>', 'zip a run that has findings into this folder')
    .option('--junit <file>', 'also write the result as JUnit XML')
    .addOption(failOn())
    .action((task: string, flags: RunFlags, command: Command) =>
      dispatch(command, async (it) => (await import('./verbs/run.ts')).run(it, task, flags)),
    );

  program
    .command('monitor')
    .description('watch a device between runs, and report crashes and blank screens')
    .option('--for <seconds>', 'how long (default: until Ctrl-C)', parseCount)
    .option('--interval <ms>', 'the time between saved frames (default: 1000)', parseCount)
    .option('--max-frames <n>', 'how many of the newest frames to keep (default: 200)', parseCount)
    .option('--full-resolution', 'do not shrink the frames')
    .addOption(failOn())
    .action((flags: MonitorFlags, command: Command) =>
      dispatch(command, async (it) => (await import('./verbs/monitor.ts')).monitor(it, flags)),
    );

  program
    .command('runs')
    .description('list past runs, newest first')
    .option('--task <name>', 'only runs of this task')
    .addOption(
      new Option('--status <status>', 'only runs that ended so').choices([
        'completed',
        'failed',
        'agent_required',
        'stopped',
        'interrupted',
      ]),
    )
    .addOption(leastSeverity('only runs with a finding at least this severe'))
    .option('--days <n>', 'only the last days, counting today', parseCount)
    .option('--limit <n>', 'how many to list', parseCount, 20)
    .action((flags: RunsFlags, command: Command) =>
      dispatch(command, async (it) => (await import('./verbs/runs.ts')).runs(it, flags)),
    );

  program
    .command('findings')
    .description('list each bug once, with what is new in a build and what is gone')
    .option('--build <version>', "a version's name or code (default: the newest)")
    .option('--new', 'only what is new in the build, or back again')
    .option('--task <name>', 'only what this task has shown')
    .addOption(leastSeverity('only what is at least this severe'))
    .option('--days <n>', 'only what was seen in the last days, counting today', parseCount)
    .option('--all', 'also device problems, other processes, and what has long been gone')
    .action((flags: FindingsFlags, command: Command) =>
      dispatch(command, async (it) => (await import('./verbs/findings.ts')).findings(it, flags)),
    );

  program
    .command('health')
    .description('show which nodes time out, need help or drift, worst first')
    .argument('[task]', "a task's name (default: all)")
    .option('--days <n>', 'only the last days, counting today', parseCount)
    .action((task: string | undefined, { days }: { days?: number }, command: Command) =>
      dispatch(command, async (it) =>
        (await import('./verbs/health.ts')).health(it, { task, days }),
      ),
    );

  program
    .command('check')
    .description('validate and lint tasks and suites, without a device')
    .argument('[tasks...]', 'names or paths (default: all)')
    .action((tasks: string[], _: unknown, command: Command) =>
      dispatch(command, async (it) => (await import('./verbs/check.ts')).check(it, tasks)),
    );

  program
    .command('recognize')
    .description('try recognitions on saved screens')
    .requiredOption('--cases <file>', 'a JSON list of {image, recognition}')
    .action(({ cases }: { cases: string }, command: Command) =>
      dispatch(command, async (it) => (await import('./verbs/recognize.ts')).recognize(it, cases)),
    );

  program
    .command('report')
    .description("make a run's report again from its trace, as after a kill")
    .argument('[dir]', "a run's folder, or one with runs in it (default: every killed run)")
    .action((dir: string | undefined, _: unknown, command: Command) =>
      dispatch(command, async (it) => (await import('./verbs/upkeep.ts')).report(it, dir)),
    );

  program
    .command('export')
    .description('zip a run, to send it on')
    .argument('<dir>', "the run's folder")
    .option('--to <dir>', 'the folder for the zip (default: exports/ among the results)')
    .action((dir: string, { to }: { to?: string }, command: Command) =>
      dispatch(command, async (it) => (await import('./verbs/upkeep.ts')).exportZip(it, dir, to)),
    );

  program
    .command('cache')
    .description('show or empty the replay cache')
    .addArgument(new Argument('[action]').choices(['status', 'clear']).default('status'))
    .action((action: 'status' | 'clear', _: unknown, command: Command) =>
      dispatch(command, async (it) => (await import('./verbs/upkeep.ts')).cache(it, action)),
    );

  program
    .command('devices')
    .description('list the connected devices')
    .action((_: unknown, command: Command) =>
      dispatch(command, async (it) => (await import('./verbs/devices.ts')).devices(it)),
    );

  program
    .command('doctor')
    .description('try each capability on a device, and say how to mend what fails')
    .option('--bundle [file]', 'also save a zip for a bug report (default: among the results)')
    .action(({ bundle }: { bundle?: string | true }, command: Command) =>
      dispatch(command, async (it) => (await import('./verbs/doctor.ts')).doctor(it, bundle)),
    );

  program
    .command('sim')
    .description('run a simulated phone on its own, for adb connect')
    .argument('[options]', 'such as bugs=crash+anr,profile=phone', '')
    .option('--port <n>', 'the port to listen on (default: any free one)', parsePort)
    .action((options: string, { port = 0 }: { port?: number }, command: Command) =>
      dispatch(command, async (it) => (await import('./verbs/sim.ts')).sim(it, options, port)),
    );

  program
    .command('call')
    .description('call any command of the table, or list them')
    .argument('[command]', 'such as device.screenshot')
    .argument('[json]', 'its arguments', '{}')
    .action((name: string | undefined, json: string, _: unknown, command: Command) => {
      // A command's result is always JSON, so its progress belongs on stderr.
      if (name !== undefined) program.setOptionValue('json', true);
      return dispatch(command, async (it) => {
        const { call, listCommands } = await import('./verbs/call.ts');
        return name === undefined ? listCommands(it.terminal) : call(it, name, json);
      });
    });

  addTaskVerbs(program, dispatch);
  addRepairVerbs(program, dispatch);
  addSuiteVerbs(program, dispatch);
  addExplore(program, dispatch);
  addRecordingVerbs(program, dispatch);
  addRecipeVerbs(program, dispatch);
  addWireless(program, dispatch);
  addTrain(program, dispatch);
  addAllowlist(program, dispatch);
  return program;
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('Give a number from 0 to 65535.');
}

function leastSeverity(description: string): Option {
  const severities = ['info', 'warning', 'error', 'critical'];
  return new Option('--severity <severity>', description).choices(severities);
}
