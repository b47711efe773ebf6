import { PlayproofError } from '../../../core/base/errors.ts';
import { invoke } from '../../../core/commands/gate.ts';
import { EXIT } from '../exit-codes.ts';
import { inWorkspace, type Invocation } from '../invocation.ts';

export interface WorkerFlags {
  lab?: string;
  share?: string;
  name?: string;
  /** Every `--device` that was given. */
  devices: string[];
}

/** Serves until Ctrl-C. */
export async function worker(invocation: Invocation, flags: WorkerFlags): Promise<number> {
  const { lab, share, name, devices } = flags;
  if (lab === undefined) {
    const message =
      "Give the lab's address, as in: playproof lab worker --lab redis://lab-host:6379";
    throw new PlayproofError('bad-argument', message);
  }
  const input = { lab, share, name, devices: devices.length > 0 ? devices : undefined };
  await inWorkspace(invocation, (call) => invoke('lab.worker', input, call));
  invocation.terminal.result({});
  return EXIT.stopped;
}
