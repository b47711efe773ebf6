import { z } from 'zod';
import { Deeds } from '../../../agent/deeds.ts';
import { systemClock } from '../../../base/clock.ts';
import { planLaunch, planStop } from '../../devices/app-plans.ts';
import { succeeded } from '../arguments.ts';
import { actOnSeat } from '../seat.ts';
import { defineTool } from '../tool.ts';
import { anApp } from './arguments.ts';

export const launchApp = defineTool({
  summary:
    'Wake the phone and start an app from its launcher icon. Tells whether the start was COLD, WARM or HOT, and its time to the first frame.',
  effect: 'input',
  input: anApp.extend({
    restart: z.boolean().default(false).describe('Force-stop it first.'),
  }),
  output: succeeded.extend({
    activity: z.string().nullable(),
    launch_state: z.string(),
    total_time_ms: z.number().nullable(),
  }),
  plan: planLaunch,
  run: ({ device_id, package: app, restart }, call) =>
    actOnSeat(call, device_id, async (seat) => {
      const { device, frames } = seat.open;
      const { signal } = call;
      await device.screen.wake(signal);
      const before = await frames.current(signal);
      if (restart) await device.apps.stop(app, signal);
      const wasRunning = (await device.apps.pidsOf(app, signal)).length > 0;
      const launch = await device.apps.launch(app, signal);

      // Android names no state before version 10, nor for an app that is already in front.
      const stated = /^(COLD|WARM|HOT)$/.exec(launch.launchState ?? '')?.[0];
      const state = stated ?? (wasRunning ? 'HOT' : 'COLD');
      const what = { kind: 'launch', package: app, isCold: state === 'COLD' } as const;
      seat.part(Deeds).add({ tool: 'launch_app', what, before, at: systemClock.now() });
      return {
        ok: true as const,
        activity: launch.activity,
        launch_state: state,
        total_time_ms: launch.totalTimeMs,
      };
    }),
});

export const stopApp = defineTool({
  summary: 'Force an app to stop. Its data is kept.',
  effect: 'input',
  input: anApp,
  output: succeeded,
  plan: planStop,
  run: (input, call) =>
    actOnSeat(call, input.device_id, async (seat) => {
      await seat.open.device.apps.stop(input.package, call.signal);
      seat.part(Deeds).forget();
      return { ok: true as const };
    }),
});
