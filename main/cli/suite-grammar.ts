import type { Command } from 'commander';
import type { Dispatch } from './dispatch.ts';
import { collect, failOn } from './run-options.ts';
import type { SuiteFlags } from './verbs/suite.ts';

export function addSuiteVerbs(program: Command, dispatch: Dispatch): void {
  // The parser keeps only the last, and would drop the others in silence.
  let devices = 0;
  program.on('option:device', () => devices++);

  program
    .command('suite')
    .description("play a suite's cases after one cold start, and report on each")
    .argument('<suite>', "a suite's name or path")
    .option('--param <name=value>', 'set a parameter of the cases; may repeat', collect)
    .option('--export <dir>', 'zip each run that has findings into this folder')
    .option('--junit <file>', 'also write the results as JUnit XML')
    .addOption(failOn())
    .action((name: string, flags: SuiteFlags, command: Command) => {
      if (devices > 1) {
        command.error(
          'A suite runs on one device. Give --device once, and start a suite for each.',
        );
      }
      return dispatch(command, async (it) =>
        (await import('./verbs/suite.ts')).suite(it, name, flags),
      );
    });

  program
    .command('suites')
    .description("list the project's suites")
    .action((_: unknown, command: Command) =>
      dispatch(command, async (it) => (await import('./verbs/suite.ts')).suites(it)),
    );
}
