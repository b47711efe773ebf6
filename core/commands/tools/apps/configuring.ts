import { z } from 'zod';
import { shapes } from '../../../device/shell/command-shapes.ts';
import { SETTING_NAMES } from '../../../device/shell/vocabulary.ts';
import { putSettingCommand } from '../../../device/system-settings.ts';
import { planForApp } from '../../devices/app-plans.ts';
import { aDevice, deviceId } from '../../devices/device-argument.ts';
import { succeeded } from '../arguments.ts';
import { actOnSeat, withSeat } from '../seat.ts';
import { defineTool } from '../tool.ts';
import { anApp } from './arguments.ts';
import { changeApp } from './change-app.ts';

const permissionInput = anApp.extend({
  permission: z.string().min(1).max(100).describe('Such as "CAMERA".'),
  granted: z.boolean(),
});

export const setPermission = defineTool({
  summary: "Grant or revoke one of an app's runtime permissions. Revoking stops the app.",
  effect: 'input',
  input: permissionInput,
  output: succeeded,
  plan: (input, call) =>
    planForApp(input.package, call, [shapes.permission(...permissionChange(input)).line]),
  run: (input, call) =>
    changeApp(input, call, ({ packages }) =>
      packages.setPermission(...permissionChange(input), call.signal),
    ),
});

export const getSettings = defineTool({
  summary: "Read the phone's settings that set_setting can change. Null is Android's default.",
  effect: 'read',
  input: aDevice,
  output: succeeded.extend({ settings: z.record(z.string(), z.number().nullable()) }),
  run: ({ device_id }, call) =>
    withSeat(call, device_id, async ({ open: { device } }) => {
      const settings: Record<string, number | null> = {};
      for (const name of SETTING_NAMES)
        settings[name] = await device.settings.get(name, call.signal);
      return { ok: true as const, settings };
    }),
});

export const setSetting = defineTool({
  summary: "Change one of the phone's display settings. Returns the value to put back afterwards.",
  effect: 'input',
  input: z.strictObject({ device_id: deviceId, name: z.enum(SETTING_NAMES), value: z.number() }),
  output: succeeded.extend({ previous: z.number().nullable() }),
  plan: async ({ name, value }) => [putSettingCommand(name, value).line],
  run: ({ device_id, name, value }, call) =>
    actOnSeat(call, device_id, async ({ open: { device } }) => {
      const previous = await device.settings.get(name, call.signal);
      await device.settings.put(name, value, call.signal);
      return { ok: true as const, previous };
    }),
});

function permissionChange({
  package: app,
  permission,
  granted,
}: z.infer<typeof permissionInput>): ['grant' | 'revoke', string, string] {
  const whole = permission.includes('.') ? permission : `android.permission.${permission}`;
  return [granted ? 'grant' : 'revoke', app, whole];
}
