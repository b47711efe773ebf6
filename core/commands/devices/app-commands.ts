import { z } from 'zod';
import { packageName } from '../../model/fields.ts';
import { actionResultSchema, OK } from '../../model/run-result.ts';
import { defineCommand } from '../command.ts';
import { planLaunch, planStop } from './app-plans.ts';
import { deviceId, withDevice } from './device-argument.ts';

const appInput = z.strictObject({ device_id: deviceId, package: packageName });
const appRequest = { holder: 'an app command', needsStream: false };

// The tools launch_app and stop_app do the same on an agent's seat, which keeps track of its deeds.

export const launchApp = defineCommand({
  summary: 'Wake the phone and start an app.',
  effect: 'input',
  input: appInput,
  output: z.object({
    ok: z.boolean(),
    activity: z.string().nullable(),
    launch_state: z.string().nullable(),
    total_time_ms: z.number().nullable(),
  }),
  plan: planLaunch,
  run: (input, call) =>
    withDevice(call, { ...appRequest, device: input.device_id }, async ({ device }) => {
      await device.screen.wake(call.signal);
      const { activity, launchState, totalTimeMs } = await device.apps.launch(
        input.package,
        call.signal,
      );
      return { ok: true, activity, launch_state: launchState, total_time_ms: totalTimeMs };
    }),
});

export const stopApp = defineCommand({
  summary: 'Force an app to stop.',
  effect: 'input',
  input: appInput,
  output: actionResultSchema,
  plan: planStop,
  run: (input, call) =>
    withDevice(call, { ...appRequest, device: input.device_id }, async ({ device }) => {
      await device.apps.stop(input.package, call.signal);
      return OK;
    }),
});
