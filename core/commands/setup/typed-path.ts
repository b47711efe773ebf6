import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import type { Workspace } from '../workspace.ts';

/** A path as people type or paste it. A bare name is taken to be beside the open project. */
export function typedPath(text: string, { project }: Pick<Workspace, 'project'>): string {
  // Windows' "Copy as path" adds the quotes.
  const path = text.trim().replace(/^"(.*)"$/, '$1');
  return resolve(
    dirname(project.root),
    path.replace(/^~(?=$|[\\/])/, () => homedir()),
  );
}
