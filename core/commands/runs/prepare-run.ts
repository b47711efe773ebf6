import type { Problem } from '../../model/problem.ts';
import { leavesOf, type Recognition } from '../../model/task/recognition.ts';
import { checkTrust } from '../../project/check-trust.ts';
import { invalidFile } from '../../project/json-file.ts';
import { type Call, quietly } from '../command.ts';
import type { OpenDevice } from '../devices/device-access.ts';
import { withDevice } from '../devices/device-argument.ts';
import { runHolder } from '../devices/holders.ts';
import { whileTidying } from '../upkeep/housekeeping.ts';

// What comes before the first step, of a task and of a suite alike.

/** A broken plug-in is found out before the device is touched. */
export async function loadPlugins({ workspace, report }: Call): Promise<void> {
  const { project, assets } = workspace;
  const { problems } = await assets.plugins.load();
  if (problems.length > 0) throw invalidFile(problems);
  for (const problem of await checkTrust(project, assets.plugins))
    report({ kind: 'warning', problem });
}

/** Those among `problems`, after those of the project's config. */
export function reportWarnings(problems: Problem[], { workspace, report }: Call): void {
  for (const problem of [...workspace.project.configProblems, ...problems]) {
    if (problem.severity === 'warning') report({ kind: 'warning', problem });
  }
}

/** The models load while the device is being reached. The run awaits them, and any failure. */
export function loadModels(sought: Recognition[], { workspace, signal }: Call): Promise<string[]> {
  const models = workspace.workers.prepare(sought.flatMap(leavesOf), workspace.assets, signal);
  models.catch(() => {});
  return models;
}

/** Has the device to itself for the length of `work`, and meanwhile tidies up after past runs. */
export function holdDevice<Result>(
  device: string | undefined,
  name: string,
  call: Call,
  work: (open: OpenDevice) => Promise<Result>,
): Promise<Result> {
  const request = { device, holder: runHolder(name), needsStream: true };
  // Once a run has begun, the device's notices reach the caller through its trace.
  return whileTidying(call, () => withDevice(quietly(call), request, work));
}
