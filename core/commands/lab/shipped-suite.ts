import { join } from 'node:path';
import { confine } from '../../base/confine.ts';
import { PlayproofError } from '../../base/errors.ts';
import { isFolder } from '../../base/files.ts';
import { invalidFile } from '../../project/json-file.ts';
import { mayRunPrograms } from '../../project/trust.ts';
import type { Call } from '../command.ts';
import { Workspace, type WorkspaceOptions } from '../workspace.ts';
import type { DraftBatch } from './protocol.ts';

/** Opens the copy of a project in the shared folder. Evidence goes there too, and all else to `out`. */
export async function openShipped(
  batch: DraftBatch,
  share: string,
  options: Pick<WorkspaceOptions, 'out' | 'lender' | 'trust'>,
): Promise<Workspace> {
  const project = confine(share, batch.project);
  if (!isFolder(project)) {
    const message = `There is no folder ${project}. Mount the suite's --out on this host, and give the worker its path as --share.`;
    throw new PlayproofError('bad-argument', message);
  }
  const folders = {
    templates: confine(share, batch.templates),
    findings: confine(share, batch.findings),
    exports: batch.exports && confine(share, batch.exports),
  };
  return Workspace.open({ ...options, project, folders });
}

/** What the copy lacks is better found here than by every worker. */
export async function checkShipped(batch: DraftBatch, { workspace }: Call): Promise<void> {
  const { share } = batch;
  const trust = await mayRunPrograms(workspace.project);
  const shipped = await openShipped(batch, share, { out: share, lender: workspace, trust });
  try {
    const { suite, problems } = await shipped.suites.load(join(share, batch.suite), batch.params);
    if (suite) return;
    const remedy = "A lab gets only the project's tasks, assets and plug-ins. Move it among those.";
    throw new PlayproofError('invalid-file', `${invalidFile(problems).message}\n${remedy}`);
  } finally {
    await shipped.close();
  }
}
