import { z } from 'zod';
import { READY } from '../../device/adb/device-list.ts';
import { listDevices } from '../devices/list-devices.ts';
import { simulatorOptions } from '../devices/simulator-name.ts';
import { WIRELESS_COMMANDS } from '../devices/wireless-commands.ts';
import { nothing } from './arguments.ts';
import { defineTool } from './tool.ts';

export const DEVICE_TOOLS = {
  list_devices: defineTool({
    summary: 'List the devices that are ready. With only one, other tools need no device_id.',
    effect: 'read',
    failure: 'error',
    input: nothing,
    output: z.array(z.object({ device_id: z.string(), type: z.string(), model: z.string() })),
    async run(_, call) {
      const device_id = call.caller?.device;
      const { devices } = await listDevices.run({ device_id }, call);
      // A workbench that shows a simulator may have phones too.
      if (call.host && simulatorOptions(device_id) !== undefined) {
        const phones = await listDevices.run({}, call).catch(() => ({ devices: [] }));
        devices.push(...phones.devices);
      }
      return devices
        .filter(({ state, same_as }) => state === READY && same_as === null)
        .map(({ device_id: serial, type, model }) => ({ device_id: serial, type, model }));
    },
  }),
  connect_device: defineTool(WIRELESS_COMMANDS['device.connect']),
  disconnect_device: defineTool(WIRELESS_COMMANDS['device.disconnect']),
  enable_wireless: defineTool(WIRELESS_COMMANDS['device.tcpip']),
  pair_device: defineTool(WIRELESS_COMMANDS['device.pair']),
};
