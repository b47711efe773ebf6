import { dirname, relative, sep } from 'node:path';
import { isFolder } from '../base/files.ts';
import { isInside } from '../base/confine.ts';

/** Long enough to take the steps of one save for one change. */
const GATHER_MS = 80;

export interface FolderWatch {
  folder: string;
  /** Whether a path matters, given its parts below the folder. */
  wants: (parts: string[]) => boolean;
  onChange: () => void;
}

/** Watches a folder that need not exist yet. Resolves, once watching, to a function that stops. */
export async function watchFolder({
  folder,
  wants,
  onChange,
}: FolderWatch): Promise<() => Promise<void>> {
  const { watch } = await import('chokidar');
  // From above, so that the folder may be removed and made again, as switching branches does.
  let top = dirname(folder);
  while (!isFolder(top) && top !== dirname(top)) top = dirname(top);

  const matters = (path: string): boolean =>
    isInside(path, folder) || (isInside(folder, path) && wants(relative(folder, path).split(sep)));
  const watcher = watch(top, { ignoreInitial: true, ignored: (path) => !matters(path) });

  let timer: NodeJS.Timeout | undefined;
  watcher.on('all', () => {
    timer ??= setTimeout(() => {
      timer = undefined;
      onChange();
    }, GATHER_MS);
  });
  // One folder that cannot be read must not end the watch on the others.
  watcher.on('error', () => {});
  await new Promise<void>((resolve) => watcher.once('ready', resolve));

  return () => {
    clearTimeout(timer);
    return watcher.close();
  };
}
