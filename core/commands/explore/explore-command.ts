import { z } from 'zod';
import { PlayproofError } from '../../base/errors.ts';
import { renderJunit } from '../../evidence/report/junit.ts';
import { nonEmpty } from '../../model/fields.ts';
import { runResultSchema } from '../../model/run-result.ts';
import { EXPLORATION_BUDGET, EXPLORATION_PREFIX } from '../../model/screen-map.ts';
import { didYouMean } from '../../model/suggest.ts';
import { failOnSchema } from '../../model/verdict.ts';
import { type Call, defineCommand, quietly } from '../command.ts';
import { planLaunch } from '../devices/app-plans.ts';
import { deviceId } from '../devices/device-argument.ts';
import { runHolder } from '../devices/holders.ts';
import { permit } from '../policy.ts';
import { prepareJunit, writeJunit } from '../runs/junit-file.ts';
import { Runs } from '../runs/runs.ts';
import { appPackage } from '../tools/apps/arguments.ts';
import { spend } from '../tools/learning/arguments.ts';
import { withSeat } from '../tools/seat.ts';
import { whileTidying } from '../upkeep/housekeeping.ts';

export const exploreInput = z.strictObject({
  device_id: deviceId,
  package: appPackage,
  max_actions: z.int().min(1).max(10_000).default(EXPLORATION_BUDGET.actions),
  max_seconds: z.int().min(1).max(86_400).default(EXPLORATION_BUDGET.seconds),
  /** Orders the controls that are otherwise equal. */
  seed: z.int().min(0).default(1),
  spend,
  until_crash: z.boolean().default(false),
  /** Each crash's task is in the run's folder. With this, it also joins the project's tasks. */
  save_tasks: z.boolean().default(false),
  export_to: nonEmpty.optional(),
  junit: nonEmpty.optional(),
  fail_on: failOnSchema,
});
export type ExploreInput = z.infer<typeof exploreInput>;

const explorationSchema = runResultSchema.extend({
  saved_tasks: z.array(z.object({ finding: z.int(), task: z.string() })),
});
export type Exploration = z.infer<typeof explorationSchema>;

export const exploreCommand = defineCommand({
  summary: 'Try every safe control of an app, map its screens, and make a task of each crash.',
  effect: 'input',
  input: exploreInput,
  output: explorationSchema,
  plan: planExploration,
  run: runExploration,
});

export async function planExploration(input: ExploreInput, call: Call): Promise<string[]> {
  if (input.junit) prepareJunit(input.junit, { isDryRun: true });
  return [
    ...(await planLaunch({ package: input.package, restart: true }, call)),
    `Tap its safe controls, for up to ${input.max_actions} actions or ${input.max_seconds} s`,
    `Write a report in ${call.workspace.findingsFolder}, and the app's memory`,
  ];
}

export async function runExploration(input: ExploreInput, call: Call): Promise<Exploration> {
  const { workspace } = call;
  await permit(call, { package: input.package });
  if (input.junit) prepareJunit(input.junit);
  const name = EXPLORATION_PREFIX + input.package;
  const subject = { name, device: input.device_id };
  const result = await whileTidying(call, () =>
    workspace.service(Runs).track(subject, call, (tracked) => onDevice(name, input, tracked)),
  );
  if (input.junit) await writeJunit(input.junit, renderJunit(result, input.fail_on), call);
  return result;
}

async function onDevice(name: string, input: ExploreInput, call: Call): Promise<Exploration> {
  const { playExploration } = await import('./play-exploration.ts');
  // The device's notices reach the caller through the run's trace.
  return withSeat(quietly(call), input.device_id, (seat) =>
    seat.open.hold(runHolder(name), async () => {
      const { packages, serial } = seat.open.device;
      const installed = await packages.list('all', call.signal);
      if (!installed.includes(input.package)) {
        const remedy = didYouMean(input.package, installed) || ' Install it, or correct the name.';
        const message = `${input.package} is not installed on ${serial}.${remedy}`;
        throw new PlayproofError('bad-argument', message);
      }
      return playExploration(name, input, seat, call);
    }),
  );
}
