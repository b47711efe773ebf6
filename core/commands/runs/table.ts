import { z } from 'zod';
import { untilAborted } from '../../base/waiting.ts';
import { defineCommand, defineWatch } from '../command.ts';
import { BackgroundRuns, type RunUpdate } from './background-runs.ts';
import { pauseRun, resumeRun, setBreakpoints } from './debug-commands.ts';
import { runTaskCommand } from './run-command.ts';

const nothing = z.strictObject({});

/** A run that goes on by itself, for a host that stays open. */
export const RUN_COMMANDS = {
  'run.start': defineCommand({
    summary: 'Start a task in the background of a workbench. Follow it with run.watch.',
    effect: 'input',
    input: runTaskCommand.input,
    output: z.object({ number: z.number() }),
    plan: runTaskCommand.plan?.bind(runTaskCommand),
    async run(input, { workspace }) {
      const subject = { task: input.task, suite: null, device: input.device_id };
      const { number } = workspace
        .service(BackgroundRuns)
        .launch(
          { ...subject, by: 'workbench' },
          async (call) => (await runTaskCommand.run(input, call)).report.report_html_path,
        );
      return { number };
    },
  }),

  'run.stop': defineCommand({
    summary: 'Stop the background run, and wait for its report.',
    effect: 'input',
    input: nothing,
    output: nothing,
    async run(_, { workspace }) {
      await workspace.service(BackgroundRuns).stop();
      return {};
    },
  }),

  'run.pause': pauseRun,
  'run.resume': resumeRun,
  'run.breakpoints': setBreakpoints,

  'run.watch': defineWatch({
    summary: "Follow the background run's events, from its beginning.",
    input: nothing,
    async watch(_, { workspace, signal }, send: (update: RunUpdate) => void) {
      const runs = workspace.service(BackgroundRuns);
      send(runs.snapshot());
      await untilAborted(signal).finally(runs.updates.add(send));
    },
  }),
};
