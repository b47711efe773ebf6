import { isFolder } from '../../core/base/files.ts';
import type { Call } from '../../core/commands/command.ts';
import {
  namesFiles,
  plantsTrouble,
  simulatorOptions,
} from '../../core/commands/devices/simulator-name.ts';
import { callCommand } from '../../core/commands/gate.ts';
import type { CommandName, InputOf, OutputOf } from '../../core/commands/table.ts';
import type { Workspace } from '../../core/commands/workspace.ts';
import { textsIn, valueAt } from '../../core/model/json-value.ts';
import { WorkbenchFinder } from '../client/workbench-finder.ts';

/**
 * Has the project's open workbench do a command, if there is one, so that it shows there.
 * `portable` gives the same input with its paths made absolute.
 */
export async function callOrForward(
  name: string,
  input: unknown,
  call: Call,
  portable: () => unknown = () => input,
): Promise<unknown> {
  const finder = await WorkbenchFinder.of(call.workspace);
  try {
    const workbench = staysHere(call.workspace) ? undefined : await finder.find();
    if (!workbench || needsOwnSimulator(name, input, workbench.device)) {
      return await callCommand(name, input, call);
    }
    const message = 'The workbench that is open on this project is doing this.';
    call.report({ kind: 'notice', notice: { code: 'in-workbench', message } });
    return await workbench.call(name, portable(), call);
  } finally {
    finder.close();
  }
}

/**
 * A single simulator other than the one on show is started for this call alone. Several go on the
 * workbench's wall, unless one names a file, which is found from this process's folder.
 */
export function needsOwnSimulator(
  name: string,
  input: unknown,
  shown: string | undefined,
): boolean {
  const device = valueAt(input, ['device_id']);
  const options = simulatorOptions(String(device));
  if (options !== undefined && device !== shown) return true;
  // Most planted bugs and faults strike once, so the simulator on show may have spent its own.
  if (['task.run', 'suite.run'].includes(name) && plantsTrouble(options ?? '')) return true;
  const several = textsIn(valueAt(input, ['devices']));
  return several.some((each) => each !== shown && namesFiles(simulatorOptions(each) ?? ''));
}

/** A plug-in may read this process's variables, or its folder. */
function staysHere({ hasDevices, assets }: Workspace): boolean {
  return hasDevices || isFolder(assets.plugins.folder);
}

/** `callOrForward`, typed from the table. */
export function invokeOrForward<Name extends CommandName>(
  name: Name,
  input: InputOf<Name>,
  call: Call,
  portable: () => InputOf<Name>,
): Promise<OutputOf<Name>> {
  return callOrForward(name, input, call, portable) as Promise<OutputOf<Name>>;
}
