import { z } from 'zod';
import type { Screen } from '../../device/screen/screen.ts';
import { defineCommand } from '../command.ts';
import { aDevice, withDevice } from './device-argument.ts';

const output = z.object({ awake: z.boolean(), locked: z.boolean(), secure: z.boolean() });

export const readKeyguard = defineCommand({
  summary: 'Say whether the screen is on, whether it is locked, and whether the lock needs a PIN.',
  effect: 'read',
  input: aDevice,
  output,
  run: ({ device_id }, call) =>
    withDevice(call, { device: device_id, needsStream: false }, ({ device }) =>
      stateOf(device.screen, call.signal),
    ),
});

export const wakeDevice = defineCommand({
  summary: 'Turn the screen on, and pass a lock that needs only a swipe.',
  effect: 'input',
  input: aDevice,
  output,
  run: ({ device_id }, call) =>
    withDevice(
      call,
      { device: device_id, holder: 'an input command', needsStream: false },
      async ({ device }) => {
        await device.screen.wake(call.signal);
        return stateOf(device.screen, call.signal);
      },
    ),
});

async function stateOf(screen: Screen, signal: AbortSignal): Promise<z.infer<typeof output>> {
  const { awake, showing, secure } = await screen.lockState(signal);
  return { awake, locked: showing, secure };
}
