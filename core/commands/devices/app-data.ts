import { PlayproofError } from '../../base/errors.ts';
import { assertAllowed } from '../../device/adb/request-guard.ts';
import { isSaved, type Prepared, prepareReplacement } from '../../device/app-data/data-changes.ts';
import type { DataFolder } from '../../device/app-data/data-folder.ts';
import type { Device } from '../../device/device.ts';
import { type DataWay, objectionTo, type Policy } from '../../model/policy.ts';
import { SaveStore } from '../../project/save-store.ts';
import { type Call, isAgent } from '../command.ts';
import { policyOf } from '../policy.ts';

// Access to an app's private data, for runs and tools alike.

export function objectionToAppData(policy: Policy, call: Call): string | undefined {
  if (call.caller?.isUser === false) return 'Over HTTP, app data needs the launch token.';
  if (isAgent(call) && call.workspace.project.config.mcp.disabled_sets.includes('app_data')) {
    return 'mcp.disabled_sets in config.yaml switches app data off for agents.';
  }
  return policy.dataWays.length > 0 ? undefined : objectionTo({ dataWay: 'run_as' }, policy);
}

export async function waysToData(app: string, call: Call): Promise<DataWay[]> {
  const policy = await policyOf(call);
  const objection = objectionToAppData(policy, call);
  if (objection) throw new PlayproofError('refused', objection);
  assertAllowed(policy, { package: app });
  return policy.dataWays;
}

/** For a run, which holds its device already. */
export async function restoreSave(
  device: Device,
  app: string,
  save: string,
  call: Call,
): Promise<void> {
  const folder = await device.openData(app, await waysToData(app, call), call.signal);
  const prepared = await prepareRestore(folder, save, call);
  await prepared.carryOut(call.signal);
}

export async function prepareRestore(
  folder: DataFolder,
  save: string,
  { workspace, signal }: Call,
): Promise<Prepared> {
  const stored = await new SaveStore(workspace.project).read(folder.app, save);
  const files = new Map([...stored].filter(([path]) => isSaved(path)));
  return prepareReplacement(folder, files, signal);
}
