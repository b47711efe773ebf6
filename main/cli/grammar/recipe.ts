import type { Command } from 'commander';
import { VERBS } from '../../../core/model/recipe/usage.ts';
import type { StepFlags } from '../verbs/steps.ts';
import type { Dispatch } from './dispatch.ts';

const STEP_HELP = [
  '\nSteps:',
  ...Object.values(VERBS).map(([usage, does]) => `  ${usage.padEnd(41)}${does}`),
  `  ${'expect_change 3s [retry N]'.padEnd(41)}fail if the last step changed nothing`,
  '\nAny step may end with: else "reason". One that waits may end with: within 20s.',
  'Each is also a command, as in: playproof tap Shop within 5s --expect-change 3s',
].join('\n');

/** A recipe's steps for one-off use. Help lists them under `do`, to keep its first page short. */
export function addRecipeVerbs(program: Command, dispatch: Dispatch): void {
  program
    .command('do')
    .description('play recipe steps; each is also a command: tap, type, launch, …')
    .argument('<steps...>', `each in quotes, such as 'tap "Shop"' 'expect_change 3s'`)
    .addHelpText('after', STEP_HELP)
    .action((steps: string[], _: unknown, command: Command) =>
      dispatch(command, async (it) => (await import('../verbs/steps.ts')).doSteps(it, steps)),
    );

  for (const [verb, [usage, does]] of Object.entries(VERBS)) {
    program
      .command(verb, { hidden: true })
      .aliases(verb.includes('_') ? [verb.replace('_', '-')] : [])
      .description(does)
      .usage(`${usage.slice(verb.length)} [else "reason"] [options]`.trim())
      .argument('[words...]')
      .option('--expect-change <time>', 'fail unless the screen changes within, say, 3s')
      .option('--retry <n>', 'with --expect-change, press again at most this often')
      .action((words: string[], flags: StepFlags, command: Command) =>
        dispatch(command, async (it) =>
          (await import('../verbs/steps.ts')).doStep(it, verb, words, flags),
        ),
      );
  }

  program
    .command('expect_change', { hidden: true })
    .alias('expect-change')
    .description('is an option here: playproof tap Shop --expect-change 3s')
    .argument('[words...]')
    .action((_words: unknown, _: unknown, command: Command) =>
      command.error(
        'The screen is watched before the input too, so give it there: playproof tap Shop --expect-change 3s',
      ),
    );

  program
    .command('dump')
    .description('list the texts on the screen that a step can name')
    .action((_: unknown, command: Command) =>
      dispatch(command, async (it) => (await import('../verbs/screen.ts')).dump(it)),
    );

  program
    .command('keyguard')
    .description('say whether the phone is locked, and exit with 3 if it is')
    .option('--dismiss', 'first wake it, and pass a lock that needs only a swipe')
    .action(({ dismiss = false }: { dismiss?: boolean }, command: Command) =>
      dispatch(command, async (it) => (await import('../verbs/screen.ts')).keyguard(it, dismiss)),
    );
}
