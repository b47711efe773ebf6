import { cp, rm } from 'node:fs/promises';
import { dirname, join, relative, resolve, toNamespacedPath } from 'node:path';
import { DAY_MS } from '../../base/clock.ts';
import { isInside, staysInside } from '../../base/confine.ts';
import { PlayproofError } from '../../base/errors.ts';
import { isFolder, statOf, writeError } from '../../base/files.ts';
import { namesIn } from '../../project/folder-listing.ts';
import type { Project } from '../../project/project.ts';

/** Where a copy of a project has its parts. */
export interface Shipment {
  project: string;
  templates: string;
  suite: string;
}

const IMAGE = /\.(png|jpe?g|webp|bmp)$/i;
/** No suite runs for this long, so an older copy is that of one that was killed. */
const ABANDONED_MS = 7 * DAY_MS;

/** Copies what runs read of a project, so that every case is played from the same version. */
export async function ship(project: Project, suiteFile: string, folder: string): Promise<Shipment> {
  const { root, config, tasksFolder, templatesFolder, modelsFolder } = project;
  await removeAbandoned(dirname(folder));
  const copy = join(folder, 'project');
  const placeOf = (path: string, otherwise: string): string =>
    isInside(root, path) ? join(copy, relative(root, path)) : otherwise;
  const templates = placeOf(templatesFolder, join(folder, 'templates'));
  const suite = placeOf(suiteFile, join(copy, 'suite.json'));

  const models = Object.values(config.yolo.models).map(({ model }) => model);
  const named = [config.yolo.model, ...models, config.capture.scrcpy.server_jar]
    .flatMap((file) => (file ? resolve(root, file) : []))
    .filter((file) => isInside(root, file));
  const usual = ['config.yaml', 'assets', 'plugins'].map((name) => join(root, name));
  const parts = new Map([
    ...[...usual, tasksFolder, modelsFolder, ...named].map(
      (part) => [part, placeOf(part, copy)] as const,
    ),
    [templatesFolder, templates],
    [suiteFile, suite],
  ]);
  // On Windows, `cp` may hand its filter paths that begin with \\?\.
  const filter = (path: string): boolean =>
    toNamespacedPath(path) === toNamespacedPath(suiteFile) || mayShip(project, path);
  for (const [from, to] of parts) {
    if (!statOf(from)) continue;
    // A link would lead nowhere on another host.
    await cp(from, to, { recursive: true, dereference: true, force: false, filter }).catch(
      (cause: unknown) => {
        throw cause instanceof PlayproofError ? cause : writeError(to, cause);
      },
    );
  }
  return { project: copy, templates, suite };
}

/** A project may come from anyone, and must not put the user's other files in a shared folder. */
function mayShip({ root, templatesFolder }: Project, path: string): boolean {
  if (staysInside(root, path)) return true;
  if (staysInside(templatesFolder, path)) return isFolder(path) || IMAGE.test(path);
  const message = `${path} is a link that leads out of the project, and a lab gets only what is inside. Replace it with a copy.`;
  throw new PlayproofError('invalid-file', message);
}

export async function discard(folder: string): Promise<void> {
  // On Windows a worker may still have a file open. It then goes with the abandoned ones.
  await rm(folder, { recursive: true, force: true }).catch(() => {});
}

async function removeAbandoned(shipments: string): Promise<void> {
  for (const name of await namesIn(shipments)) {
    const changedAt = statOf(join(shipments, name))?.mtimeMs ?? Infinity;
    if (changedAt < Date.now() - ABANDONED_MS) await discard(join(shipments, name));
  }
}
