import { z } from 'zod';
import { PlayproofError } from '../../../base/errors.ts';
import { isSystemApp } from '../../../device/apps.ts';
import { KEY } from '../../../device/input/input-channel.ts';
import { crashSchema } from '../../../model/described-screen.ts';
import { refusalSchema } from '../../../model/memory.ts';
import { deviceId } from '../../devices/device-argument.ts';
import { terrainOf } from '../../explore/terrain.ts';
import { permit } from '../../policy.ts';
import { succeeded } from '../arguments.ts';
import { operatorOf } from '../screen/operator-of.ts';
import { actOnSeat } from '../seat.ts';
import { defineTool } from '../tool.ts';
import { appOf, spend } from './arguments.ts';
import { Memories } from './memories.ts';

const MOST_SECONDS = 300;
/** For the last probe, and the way back from it. */
const OVERTIME_MS = 90_000;

const aControl = z.object({ key: z.string(), label: z.string() });

export const learn = defineTool({
  summary:
    "Tap this screen's unknown controls, come back after each, and remember what they do. It refuses what deletes, pays, logs out, uninstalls or takes a password.",
  effect: 'input',
  limitMs: MOST_SECONDS * 1000 + OVERTIME_MS,
  input: z.strictObject({
    device_id: deviceId,
    max_actions: z.int().min(1).max(200).default(20),
    max_seconds: z.int().min(1).max(MOST_SECONDS).default(40),
    spend,
  }),
  output: succeeded.extend({
    package: z.string(),
    probed: z.array(
      aControl.extend({
        effect: z.string(),
        leads_to: z.string().optional(),
        appeared: z.array(z.string()).optional(),
      }),
    ),
    refused: z.array(aControl.extend(refusalSchema.shape)),
    remaining: z.int(),
    actions: z.int(),
    ended: z.enum(['learnt', 'actions', 'seconds', 'crash', 'lost']),
    crashes: z.array(crashSchema),
    left_on: z.string().optional(),
  }),
  plan: async ({ max_actions, max_seconds }) => [
    `Tap the safe, unknown controls on show, for up to ${max_actions} actions or ${max_seconds} s`,
    "Write what they did to the app's memory",
  ],
  run: (input, call) =>
    actOnSeat(call, input.device_id, async (seat) => {
      const { workspace, signal } = call;
      const { Learner } = await import('../../../agent/learning/learn.ts');
      const operator = await operatorOf(seat);
      const seen = await operator.observe(signal);
      const app = appOf(seen.screen);
      if (isSystemApp(app)) {
        const message = `${app} is in front, which is part of the phone's system. Close its dialog, or use launch_app.`;
        throw new PlayproofError('refused', message);
      }
      // Back is how it returns from each probe.
      await permit(call, { package: app }, { key: KEY.back });

      const budget = { actions: input.max_actions, seconds: input.max_seconds };
      const terrain = terrainOf(seat, operator, app, signal);
      const learner = new Learner(terrain, workspace.service(Memories), {
        budget,
        maySpend: input.spend,
      });
      return { ok: true as const, package: app, ...(await learner.learn(seen)) };
    }),
});
