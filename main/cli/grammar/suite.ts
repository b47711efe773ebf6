import { type Command, InvalidArgumentError, Option } from 'commander';
import type { WorkerFlags } from '../verbs/lab.ts';
import type { MergeFlags, SuiteFlags } from '../verbs/suite.ts';
import type { Dispatch } from './dispatch.ts';
import { parseWhole } from './number-options.ts';
import { collect, failOn } from './run-options.ts';

/** `open` takes the last, so that one can follow that of `npm start`. */
const TAKE_SEVERAL_DEVICES = ['suite', 'worker', 'open'];

export function addSuiteVerbs(program: Command, dispatch: Dispatch): void {
  // The parser keeps only the last.
  const devices: string[] = [];
  program.on('option:device', (device: string) => devices.push(device));
  program.hook('preAction', (_, verb) => {
    if (devices.length > 1 && !TAKE_SEVERAL_DEVICES.includes(verb.name()))
      verb.error(`"${verb.name()}" takes one --device. To use several, make a suite.`);
  });

  program
    .command('suite')
    .description("play a suite's cases after one cold start, and report on each")
    .argument('<suite>', "a suite's name or path")
    .option('--param <name=value>', 'set a parameter of the cases; may repeat', collect)
    .option('--each', 'with several --device: play every case on each, instead of sharing them')
    .option('--shard <i/n>', 'play only this share of the cases, such as 2/4', parseShard)
    .addOption(
      new Option('--lab <url>', "hand the cases to a lab's workers, through this Redis").conflicts(
        'each',
      ),
    )
    .option(
      '--wait <seconds>',
      'with --lab: how long to wait while no phone is on offer (default: 60)',
      parseWhole,
    )
    .option('--export <dir>', 'zip each run that has findings into this folder')
    .option('--junit <file>', 'also write the results as JUnit XML')
    .addOption(failOn())
    .action((name: string, flags: SuiteFlags, command: Command) =>
      dispatch(command, async (it) =>
        (await import('../verbs/suite.ts')).suite(it, name, { ...flags, devices }),
      ),
    );

  program
    .command('merge')
    .description("gather a suite's shards into one index and one JUnit file")
    .argument('<folders...>', 'where their results are, at any depth')
    .option('--junit <file>', 'also write the results as JUnit XML')
    .addOption(failOn())
    .action((folders: string[], flags: MergeFlags, command: Command) =>
      dispatch(command, async (it) =>
        (await import('../verbs/suite.ts')).merge(it, folders, flags),
      ),
    );

  program
    .command('lab')
    .description('share phones between computers')
    .command('worker')
    .description("offer this computer's phones, or each --device, to a lab")
    .argument('[url]', 'the same as --lab')
    .option('--lab <url>', "the lab's Redis or Valkey")
    .option('--share <dir>', "the suite's --out, where this computer has it at another path")
    .option('--name <name>', "its name in reports (default: the computer's)")
    .action((url: string | undefined, flags: WorkerFlags, command: Command) =>
      dispatch(command, async (it) =>
        (await import('../verbs/lab.ts')).worker(it, { ...flags, lab: url ?? flags.lab, devices }),
      ),
    );

  program
    .command('suites')
    .description("list the project's suites")
    .action((_: unknown, command: Command) =>
      dispatch(command, async (it) => (await import('../verbs/suite.ts')).suites(it)),
    );
}

function parseShard(text: string): SuiteFlags['shard'] {
  const [, index = 0, count = 0] = /^(\d{1,4})\/(\d{1,4})$/.exec(text)?.map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError('Give its number from 1, and how many there are, such as 2/4.');
}
