import { z } from 'zod';
import type { AdbServer } from '../device/adb/adb-server.ts';
import { adviceFor, connectionType, READY } from '../device/adb/device-list.ts';
import { connectWireless, disconnectWireless, pairWireless } from '../device/adb/wireless.ts';
import { nonEmpty } from '../model/fields.ts';
import { type Call, defineCommand } from './command.ts';
import { deviceId } from './device-argument.ts';

const wirelessReply = z.object({ ok: z.boolean(), address: z.string(), message: z.string() });

async function adbFor({ workspace, signal }: Call, device?: string): Promise<AdbServer> {
  return (await workspace.devices()).adb(device, signal);
}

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
      }),
    ),
  }),
  async run({ device_id }, call) {
    const listed = await (await adbFor(call, device_id)).listDevices(call.signal);
    const devices = listed.map(({ serial, state, model }) => ({
      device_id: serial,
      state,
      type: connectionType(serial),
      model: model ?? 'unknown',
      advice: state === READY ? null : `It ${adviceFor(state)}`,
    }));
    return { devices };
  },
});

export const connectDevice = defineCommand({
  summary: 'Connect to a device over Wi-Fi. The port is 5555 unless given.',
  effect: 'input',
  input: z.strictObject({ address: nonEmpty }),
  output: wirelessReply,
  run: async ({ address }, call) => connectWireless(await adbFor(call), address, call.signal),
});

export const disconnectDevice = defineCommand({
  summary: 'Disconnect a wireless device, or without an address all of them.',
  effect: 'input',
  input: z.strictObject({ address: nonEmpty.optional() }),
  output: wirelessReply,
  run: async ({ address }, call) => disconnectWireless(await adbFor(call), address, call.signal),
});

export const pairDevice = defineCommand({
  summary: 'Pair with a phone (Android 11 or later), by the address and code that it shows.',
  effect: 'input',
  input: z.strictObject({ address: nonEmpty, code: nonEmpty }),
  output: wirelessReply,
  run: async ({ address, code }, call) =>
    pairWireless(await adbFor(call), address, code, call.signal),
});
