import { PlayproofError } from '../../base/errors.ts';
import { isObject } from '../../model/json-value.ts';
import { isError } from '../../model/problem.ts';
import { didYouMean } from '../../model/suggest.ts';
import { invalidFile } from '../../project/json-file.ts';
import { type Call, isAgent } from '../command.ts';
import { adbFor } from '../devices/device-argument.ts';
import { namesFiles, simulatorOptions } from '../devices/simulator-name.ts';
import { setOf, TOOLS } from './sets.ts';
import { takesDevice, type Tool } from './tool.ts';

/** Throws unless an agent may call this at all. */
export function admitAgent(name: string, { workspace: { project } }: Call): void {
  const set = setOf(name);
  if (set === undefined) {
    const shown = name.slice(0, 80);
    const remedy = didYouMean(shown, Object.keys(TOOLS)) || ' List the tools.';
    throw new PlayproofError('bad-argument', `There is no tool "${shown}".${remedy}`);
  }
  // The config that cannot be read may be the very one that forbids the call.
  if (project.configProblems.some(isError)) throw invalidFile(project.configProblems);
  if (project.config.mcp.disabled_sets.includes(set)) {
    const message = `${name} is of the set "${set}", which mcp.disabled_sets in config.yaml switches off.`;
    throw new PlayproofError('refused', message);
  }
}

/** The arguments, with `device_id` as the rest of Playproof knows the device. */
export async function withCallersDevice(tool: Tool, input: unknown, call: Call): Promise<unknown> {
  if (!takesDevice(tool) || !isObject(input)) return input;
  const named = typeof input.device_id === 'string' ? input.device_id : undefined;
  // The user may have turned to another phone since the agent last looked.
  const isGuess = named === undefined && call.caller?.followsMirror;
  const isRisky = tool.destroys && tool.effect !== 'write';
  if (isRisky && isGuess && simulatorOptions(call.caller?.device) === undefined) return input;
  return { ...input, device_id: await deviceMeant(named, call) };
}

async function deviceMeant(named: string | undefined, call: Call): Promise<string | undefined> {
  const own = call.caller?.device;
  if (named === undefined || named === own) return own;
  const options = simulatorOptions(named);

  // Replies name a simulator by its serial, which adb's own server knows nothing of.
  if (own !== undefined && simulatorOptions(own) !== undefined) {
    if (options === '') return own;
    const serials = call.workspace.service(SimulatorSerials);
    if (options === undefined && named === (await serials.of(own, call))) return own;
  }
  if (options !== undefined && isAgent(call) && namesFiles(options)) {
    const message =
      'Only the user can start a simulator that reads or writes files, with --device.';
    throw new PlayproofError('refused', message);
  }
  return named;
}

class SimulatorSerials {
  readonly #known = new Map<string, string | undefined>();

  async of(device: string, call: Call): Promise<string | undefined> {
    if (!this.#known.has(device)) {
      const [listed] = await (await adbFor(call, device)).listDevices(call.signal);
      this.#known.set(device, listed?.serial);
    }
    return this.#known.get(device);
  }
}
