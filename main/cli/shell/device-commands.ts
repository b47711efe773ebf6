import { PlayproofError } from '../../../core/base/errors.ts';
import { simulatorOptions } from '../../../core/commands/devices/simulator-name.ts';
import { find, tell } from '../verbs/wireless.ts';
import type { Line, ShellCommand } from './session.ts';

export const DEVICE_COMMANDS: ShellCommand[] = [
  { usage: 'device list', summary: 'list the devices, numbered', run: listDevices },
  {
    usage: 'device find [host]',
    summary: 'find phones on Wi-Fi, or the port of one',
    run: ({ invocation }, [host]) => find(invocation, { host }),
  },
  {
    usage: 'device connect <ip:port>',
    summary: 'connect over Wi-Fi',
    run: ({ invocation }, [address = '']) => tell(invocation, 'device.connect', { address }),
  },
  {
    usage: 'device disconnect [address]',
    summary: 'disconnect one wireless device, or all',
    run: ({ invocation }, [address]) => tell(invocation, 'device.disconnect', { address }),
  },
  {
    usage: 'device pair <ip:port> <code>',
    summary: 'pair with a phone',
    run: ({ invocation }, [address = '', code = '']) =>
      tell(invocation, 'device.pair', { address, code }),
  },
  {
    usage: 'device tcpip <device> [port]',
    summary: 'make a phone on USB listen on Wi-Fi',
    run: ({ invocation }, [device_id, port]) =>
      tell(invocation, 'device.tcpip', { device_id, port: port ? Number(port) : undefined }),
  },
  { usage: 'agent list', summary: 'list the devices, and mark the targets', run: listDevices },
  { usage: 'agent select <number|device|all>', summary: 'choose the targets', run: select },
];

async function listDevices(line: Line): Promise<void> {
  const { state } = line;
  const { selected } = state;
  const { devices } = await line.invoke('device.list', { device_id: selected });
  // A simulator is reached by its options, not by its serial.
  const isSimulated = selected !== undefined && simulatorOptions(selected) !== undefined;
  state.shown = devices.map(({ device_id }) => (isSimulated ? selected : device_id));
  for (const [index, { device_id, type, model, advice, same_as }] of devices.entries()) {
    const isTarget = selected === undefined ? same_as === null : selected === state.shown[index];
    const readiness =
      advice ?? (same_as === null ? 'ready' : `ready, the same phone as ${same_as}`);
    line.say(
      `${isTarget ? '*' : ' '} ${index + 1}. ${[device_id, type, model, readiness].join('  ')}`,
    );
  }
  if (devices.length === 0)
    line.say('No device is connected. "agent select sim" starts a simulated one.');
}

async function select(line: Line, [choice = '']: string[]): Promise<void> {
  const { state } = line;
  const numbered = /^\d{1,3}$/.test(choice) ? (state.shown[Number(choice) - 1] ?? null) : choice;
  if (numbered === null)
    throw new PlayproofError(
      'bad-argument',
      `No device was shown as ${choice}. Try "device list".`,
    );
  state.selected = choice.toLowerCase() === 'all' ? undefined : numbered;
  line.say(`Acting on ${state.selected ?? 'all devices'}.`);
}
