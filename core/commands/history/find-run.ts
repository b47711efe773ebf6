import { basename, join } from 'node:path';
import { staysInside } from '../../base/confine.ts';
import { PlayproofError } from '../../base/errors.ts';
import { isFolder, statOf } from '../../base/files.ts';
import { nonEmpty } from '../../model/fields.ts';
import { type Call, isAgent } from '../command.ts';
import { folderAt } from '../upkeep/run-folders.ts';
import { History } from './history.ts';

export const aRun = nonEmpty.max(1000).describe("A run's id, or its folder");

/** The folder of a run, given by its id, its place under the findings folder, or a path. */
export async function findRun(run: string, call: Call): Promise<string> {
  const { workspace, signal } = call;
  const { findingsFolder } = workspace;
  const isOurs = (path: string): boolean =>
    !path.includes('\0') && staysInside(findingsFolder, path) && isFolder(path);
  if (/^\d{8}\/[^/]+\/[^/]+$/.test(run) && isOurs(join(findingsFolder, run)))
    return join(findingsFolder, run);
  if (isAgent(call) ? isOurs(run) : statOf(run)) return folderAt(run);

  const named = async (folder: string): Promise<string | undefined> =>
    basename(folder) === run ? folder : undefined;
  for await (const folder of workspace.service(History).index.readEach(named, signal))
    return folder;
  const message = `There is no run "${run}" in ${findingsFolder}. It may have been deleted. "playproof runs" lists them.`;
  throw new PlayproofError('bad-argument', message);
}
