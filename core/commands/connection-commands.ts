import { z } from 'zod';
import { adviceFor, connectionType, READY } from '../device/adb/device-list.ts';
import { findTwins } from '../device/adb/twins.ts';
import { defineCommand } from './command.ts';
import { adbFor, deviceId } from './device-argument.ts';

export const listDevices = defineCommand({
  summary: 'List the devices that adb knows, ready or not.',
  effect: 'read',
  input: z.strictObject({ device_id: deviceId }),
  output: z.object({
    devices: z.array(
      z.object({
        device_id: z.string(),
        state: z.string(),
        type: z.enum(['emulator', 'wireless', 'physical']),
        model: z.string(),
        /** What to do about a device that is not ready. */
        advice: z.string().nullable(),
        /** Where this is a second way to a phone, the listing that stands for it. */
        same_as: z.string().nullable(),
      }),
    ),
  }),
  async run({ device_id }, call) {
    const adb = await adbFor(call, device_id);
    const listed = await adb.listDevices(call.signal);
    const twins = await findTwins(adb, listed, call.signal);
    const devices = listed.map(({ serial, state, model }) => ({
      device_id: serial,
      state,
      type: connectionType(serial),
      model: model ?? 'unknown',
      advice: state === READY ? null : `It ${adviceFor(state)}`,
      same_as: twins.get(serial) ?? null,
    }));
    return { devices };
  },
});
