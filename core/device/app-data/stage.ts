import { unstoppable } from '../../base/waiting.ts';
import { shapes, type ShellCommand } from '../shell/command-shapes.ts';
import { freshRemoteName, linesWithPush } from '../shell/pushing.ts';
import { assertComplete, type DataFiles, writeArchive } from './archive.ts';
import { ANY_DEPTH, type DataFolder } from './data-folder.ts';

/** A folder of ours inside the app's, from which a rename puts files in place. */
export class Stage {
  readonly fresh: string;
  readonly old: string;
  readonly #remote = freshRemoteName('archive');
  #isKept = false;

  private constructor(
    private readonly folder: DataFolder,
    private readonly name: string,
    private readonly files: DataFiles,
    private readonly archive: Buffer,
  ) {
    this.fresh = `${name}/new`;
    this.old = `${name}/old`;
  }

  static async of(folder: DataFolder, name: string, files: DataFiles): Promise<Stage> {
    return new Stage(folder, name, files, await writeArchive(files, folder.root.owner));
  }

  move(paths: string[], into: string): ShellCommand {
    return shapes.moveData(
      this.folder.access,
      this.#onDevice([...paths, into === '.' ? '' : into]),
    );
  }

  remove(paths: string[]): ShellCommand {
    return shapes.removeData(this.folder.access, this.#onDevice(paths));
  }

  keep(): void {
    this.#isKept = true;
  }

  planAround(commit: ShellCommand[]): string[] {
    const check = this.folder.listCommand(this.fresh, ANY_DEPTH);
    const commands = [...this.#setUp(), check, ...commit, this.remove([this.name])];
    return linesWithPush(`an archive of ${this.archive.length} bytes`, this.#remote, commands);
  }

  around(signal: AbortSignal, commit: () => Promise<void>): Promise<void> {
    const { folder, archive, fresh } = this;
    const pushed = { file: archive, remote: this.#remote, bytes: archive.length };
    return folder.shell.withPushed(pushed, signal, async () => {
      try {
        for (const command of this.#setUp()) await folder.run(command, signal, archive.length);
        const unpacked = await folder.list(fresh, ANY_DEPTH, signal);
        assertComplete(
          this.files,
          unpacked.map((entry) => ({ ...entry, path: entry.path.slice(fresh.length + 1) })),
        );
        signal.throwIfAborted();
        await commit();
      } finally {
        // Whatever stays behind is removed by the next change.
        if (!this.#isKept)
          await folder.run(this.remove([this.name]), unstoppable()).catch(() => {});
      }
    });
  }

  #setUp(): ShellCommand[] {
    const { access, app } = this.folder;
    return [
      // A running app would write its own state back over ours.
      shapes.forceStop(app),
      this.remove([this.name]),
      shapes.makeDataFolders(access, this.#onDevice([this.fresh, this.old])),
      shapes.unpackData(this.#remote, [access, this.folder.onDevice(this.fresh)]),
      ...this.#handOver(),
    ];
  }

  /** An app cannot open what root has made, until that has its owner and its SELinux label. */
  #handOver(): ShellCommand[] {
    const { access, root } = this.folder;
    if (access.through === 'run-as') return [];
    const fresh = this.folder.onDevice(this.fresh);
    return [
      shapes.ownData(access, root.owner, fresh),
      ...(root.label.startsWith('u:') ? [shapes.labelData(access, root.label, fresh)] : []),
    ];
  }

  #onDevice(paths: string[]): string[] {
    return paths.map((path) => this.folder.onDevice(path));
  }
}
