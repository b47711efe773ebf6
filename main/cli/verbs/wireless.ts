import { invoke } from '../../../core/commands/gate.ts';
import type { InputOf } from '../../../core/commands/table.ts';
import { EXIT } from '../exit-codes.ts';
import { inWorkspace, type Invocation } from '../invocation.ts';
import { plain } from '../terminal.ts';

type Request = 'device.connect' | 'device.disconnect' | 'device.pair' | 'device.tcpip';

/** Makes a request of adb, and tells its answer. */
export async function tell<Name extends Request>(
  invocation: Invocation,
  name: Name,
  input: InputOf<Name>,
): Promise<number> {
  const reply = await inWorkspace(invocation, (call) => invoke<Request>(name, input, call));
  invocation.terminal.say(plain(reply.message));
  invocation.terminal.result(reply);
  return reply.ok ? EXIT.ok : EXIT.noDevice;
}

export async function find(
  invocation: Invocation,
  input: InputOf<'device.discover'>,
): Promise<number> {
  const { terminal } = invocation;
  const result = await inWorkspace(invocation, (call) => invoke('device.discover', input, call));
  for (const each of result.found)
    terminal.say(plain(`${each.address}  to ${each.for}  ${each.name ?? ''}`));
  if (result.found.length === 0) {
    const more = input.host ? '' : " If it is on, give the phone's IP address too.";
    terminal.say(`Nothing was found. Turn on Wireless debugging in Developer options.${more}`);
  }
  terminal.result(result);
  return result.found.length > 0 ? EXIT.ok : EXIT.noDevice;
}
