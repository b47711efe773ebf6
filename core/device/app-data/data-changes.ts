import { posix } from 'node:path';
import { messageOf, PlayproofError } from '../../base/errors.ts';
import { unstoppable } from '../../base/waiting.ts';
import { shapes, type ShellCommand } from '../shell/command-shapes.ts';
import { assertComplete, type DataFiles, readArchive } from './archive.ts';
import { ANY_DEPTH, assertMovable, type DataEntry, type DataFolder } from './data-folder.ts';
import { firstStepTo, stepsTo } from './data-paths.ts';
import { Stage } from './stage.ts';

// New files are unpacked beside the old, checked, and only then moved into place.

/** Something to do to an app's data, of which nothing has been done yet. */
export interface Prepared<Result = void> {
  /** The commands that it will send. */
  plan: string[];
  carryOut(signal: AbortSignal): Promise<Result>;
}

const WRITING = '.playproof-write';
const RESTORING = '.playproof-restore';
/** The system's own to manage. A save leaves them out, and a restore leaves them be. */
const NOT_SAVED = ['cache', 'code_cache', 'lib', WRITING, RESTORING];

export function isSaved(path: string): boolean {
  return !NOT_SAVED.includes(firstStepTo(path));
}

/** Stops the app, so that its files agree with each other, and copies them. */
export async function prepareCopy(
  folder: DataFolder,
  signal: AbortSignal,
): Promise<Prepared<{ files: DataFiles; leftOut: string[] }>> {
  const survey = async (within: AbortSignal): Promise<Survey> => {
    const entries = (await folder.list('', ANY_DEPTH, within)).filter(({ path }) => isSaved(path));
    const bytes = entries.reduce((sum, entry) => sum + entry.bytes, 0);
    assertMovable(bytes, `The data of ${folder.app}`);
    const names = entries.filter(({ path }) => !path.includes('/')).map(({ path }) => `./${path}`);
    return { entries, bytes, pack: shapes.packData(folder.access, folder.onDevice(''), names) };
  };
  const stop = shapes.forceStop(folder.app);
  return {
    plan: [stop.line, (await survey(signal)).pack.line],
    async carryOut(within) {
      await folder.run(stop, within);
      const { entries, bytes, pack } = await survey(within);
      const files: DataFiles =
        entries.length > 0 ? await readArchive(await folder.run(pack, within, bytes)) : new Map();
      assertComplete(files, entries);
      return { files, leftOut: entries.map(({ path }) => path).filter((path) => !files.has(path)) };
    },
  };
}

interface Survey {
  entries: DataEntry[];
  bytes: number;
  pack: ShellCommand;
}

/** `obsolete` are files that go once the new one is in place. */
export async function prepareWrite(
  folder: DataFolder,
  { path, content, obsolete = [] }: { path: string; content: Buffer; obsolete?: string[] },
  signal: AbortSignal,
): Promise<Prepared> {
  const existing = await folder.walk(path, signal);
  const blocker = existing.find(
    (entry) => entry.kind !== (entry.path === path ? 'file' : 'folder'),
  );
  if (blocker) {
    const message = `"${path}" cannot be written, since "${blocker.path}" is a ${blocker.kind}.`;
    throw new PlayproofError('bad-argument', message);
  }
  // Where folders are missing, the first of them moves in with the rest inside it.
  const steps = stepsTo(path);
  const moved = steps[Math.min(existing.length, steps.length - 1)] ?? path;
  const stage = await Stage.of(folder, WRITING, new Map([[path, content]]));
  const commit = [
    stage.move([`${stage.fresh}/${moved}`], posix.dirname(moved)),
    ...(obsolete.length > 0 ? [stage.remove(obsolete)] : []),
  ];
  return {
    plan: stage.planAround(commit),
    carryOut: (within) => stage.around(within, () => runToTheEnd(folder, commit)),
  };
}

/** Replaces all of the app's data, or else leaves it as it was. */
export async function prepareReplacement(
  folder: DataFolder,
  files: DataFiles,
  signal: AbortSignal,
): Promise<Prepared> {
  const stage = await Stage.of(folder, RESTORING, files);
  const incoming = [...new Set([...files.keys()].map(firstStepTo))];
  const pathsIn = async (place: string, within: AbortSignal): Promise<string[]> =>
    (await folder.list(place, 1, within)).map(({ path }) => path);
  const moveAll = (paths: string[], to: string): ShellCommand[] =>
    paths.length > 0 ? [stage.move(paths, to)] : [];
  const moveOut = async (within: AbortSignal): Promise<ShellCommand[]> =>
    moveAll((await pathsIn('', within)).filter(isSaved), stage.old);
  const moveIn = moveAll(
    incoming.map((name) => `${stage.fresh}/${name}`),
    '',
  );

  async function swap(): Promise<void> {
    const outward = await moveOut(unstoppable());
    let undo: ShellCommand[] = [];
    try {
      await runToTheEnd(folder, outward);
      if (incoming.length > 0) undo = [stage.remove(incoming)];
      await runToTheEnd(folder, moveIn);
    } catch (error) {
      try {
        const moveBack = moveAll(await pathsIn(stage.old, unstoppable()), '');
        await runToTheEnd(folder, [...undo, ...moveBack]);
      } catch (cause) {
        stage.keep();
        const message = `${messageOf(error)} The app's data is now incomplete, and its earlier files are in ${stage.old}. The save is unharmed: restore it again.`;
        throw new PlayproofError('action-failed', message, { cause });
      }
      throw error;
    }
  }

  return {
    plan: stage.planAround([...(await moveOut(signal)), ...moveIn]),
    carryOut: (within) => stage.around(within, swap),
  };
}

/** Half a change is worse than a late stop. Each command has its own deadline. */
async function runToTheEnd(folder: DataFolder, commands: ShellCommand[]): Promise<void> {
  for (const command of commands) await folder.run(command, unstoppable());
}
