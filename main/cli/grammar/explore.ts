import type { Command } from 'commander';
import type { ExploreFlags } from '../verbs/explore.ts';
import type { Dispatch } from './dispatch.ts';
import { parseCount, parseWhole } from './number-options.ts';
import { failOn } from './run-options.ts';

export function addExplore(program: Command, dispatch: Dispatch): void {
  program
    .command('explore')
    .description("map an app's screens, and make a task of each crash")
    .argument('<package>', 'such as com.example.game')
    .option('--actions <n>', 'the most actions (default: 300)', parseCount)
    .option('--for <seconds>', 'the most time (default: 600)', parseCount)
    .option('--until-crash', 'end at the first crash')
    .option('--seed <n>', 'another order of trying things (default: 1)', parseWhole)
    .option('--no-spend', "buy nothing, even with the game's own money")
    .option('--save-tasks', "also save each crash's task among the project's")
    .option('--export <dir>', 'zip a run that has findings into this folder')
    .option('--junit <file>', 'also write the result as JUnit XML')
    .addOption(failOn())
    .action((app: string, flags: ExploreFlags, command: Command) =>
      dispatch(command, async (it) =>
        (await import('../verbs/explore.ts')).explore(it, app, flags),
      ),
    );
}
