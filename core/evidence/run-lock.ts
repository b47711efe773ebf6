import { realpath } from 'node:fs/promises';
import { PlayproofError } from '../base/errors.ts';
import { tryLock } from '../base/process-lock.ts';

/** Takes a run's folder for this process, and returns its release. Throws while another has it. */
export async function lockRun(folder: string): Promise<() => void> {
  const attempt = await tryLock(`run ${await realpath(folder)}`, `process ${process.pid}`);
  if ('release' in attempt) return attempt.release;
  const message = `The run in ${folder} is still going (${attempt.heldBy}). It reports when it ends.`;
  throw new PlayproofError('run-active', message);
}
