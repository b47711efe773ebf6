import { invoke } from '../../../core/commands/gate.ts';
import { EXIT } from '../exit-codes.ts';
import { inWorkspace, type Invocation } from '../invocation.ts';
import { plain } from '../terminal.ts';

export async function devices(invocation: Invocation): Promise<number> {
  const { terminal, flags } = invocation;
  const { bold, green, yellow } = terminal.colors;
  const input = { device_id: flags.device };
  const output = await inWorkspace(invocation, (call) => invoke('device.list', input, call));

  const width = Math.max(...output.devices.map(({ device_id }) => device_id.length));
  for (const { device_id, type, model, state, advice, same_as } of output.devices) {
    const twin = same_as === null ? '' : `, the same phone as ${plain(same_as)}`;
    const readiness = advice ? yellow(`${state}. ${advice}`) : green('ready') + twin;
    terminal.say(`${bold(plain(device_id).padEnd(width))}  ${type}  ${plain(model)}  ${readiness}`);
  }
  for (const reason of output.unreachable ?? []) terminal.warn(yellow(plain(reason)));
  if (output.devices.length === 0) {
    terminal.say(
      'No device is connected. Plug in a phone with USB debugging on, or use --device sim.',
    );
  }
  terminal.result(output);
  return EXIT.ok;
}
